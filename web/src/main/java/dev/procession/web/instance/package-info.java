/** Instances and their events, in the API, on pages and as exported files. */
@NullMarked
package dev.procession.web.instance;

import org.jspecify.annotations.NullMarked;
