/** What all pages share: templates, addresses and the sign-in form. Uses http and signin. */
@NullMarked
package dev.procession.web.page;

import org.jspecify.annotations.NullMarked;
