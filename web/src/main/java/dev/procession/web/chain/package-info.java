/** Chains and custom listeners: their lists in the API, and their page. */
@NullMarked
package dev.procession.web.chain;

import org.jspecify.annotations.NullMarked;
