/** The one filter, as routes read it and as pages show it in their bar. Uses http and page. */
@NullMarked
package dev.procession.web.filter;

import org.jspecify.annotations.NullMarked;
