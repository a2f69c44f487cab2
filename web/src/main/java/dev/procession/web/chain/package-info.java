/** Chains and custom listeners: the HTTP way into a chain, their lists and their page. */
@NullMarked
package dev.procession.web.chain;

import org.jspecify.annotations.NullMarked;
