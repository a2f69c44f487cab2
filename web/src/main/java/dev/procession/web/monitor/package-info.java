/** Monitors and contexts, in the API and on pages. */
@NullMarked
package dev.procession.web.monitor;

import org.jspecify.annotations.NullMarked;
