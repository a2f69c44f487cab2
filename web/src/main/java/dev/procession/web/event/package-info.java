/** The HTTP way in: hands CloudEvents to their default chain, and other bodies to a named one. */
@NullMarked
package dev.procession.web.event;

import org.jspecify.annotations.NullMarked;
