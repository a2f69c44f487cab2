/** How XML from outside is opened, for codecs and logs alike. Uses only Woodstox. */
@NullMarked
package dev.procession.engine.xml;

import org.jspecify.annotations.NullMarked;
