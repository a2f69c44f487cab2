/**
 * What all routes share: JSON, problem details, parameters and response headers. Uses no other
 * package of this module.
 */
@NullMarked
package dev.procession.web.http;

import org.jspecify.annotations.NullMarked;
