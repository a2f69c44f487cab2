/** What open instances cost while nothing happens to them. */
@NullMarked
package dev.procession.bench.idle;

import org.jspecify.annotations.NullMarked;
