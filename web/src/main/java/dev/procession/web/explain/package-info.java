/** What sets a selection apart, as a route and as a page. Uses filter, http and page. */
@NullMarked
package dev.procession.web.explain;

import org.jspecify.annotations.NullMarked;
