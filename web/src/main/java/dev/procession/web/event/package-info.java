/** Takes CloudEvents over HTTP and hands them to their default chain. */
@NullMarked
package dev.procession.web.event;

import org.jspecify.annotations.NullMarked;
