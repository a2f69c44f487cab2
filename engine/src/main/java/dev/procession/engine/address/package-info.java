/** How names are spelled in the addresses of pages and of the API. Uses no other package. */
@NullMarked
package dev.procession.engine.address;

import org.jspecify.annotations.NullMarked;
