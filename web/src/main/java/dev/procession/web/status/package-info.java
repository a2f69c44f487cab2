/** Tells whether the server is ready, how much work waits, and what its API is. */
@NullMarked
package dev.procession.web.status;

import org.jspecify.annotations.NullMarked;
