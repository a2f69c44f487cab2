/** Makes the OpenAPI document from the routes, and holds requests to it. Uses http and signin. */
@NullMarked
package dev.procession.web.openapi;

import org.jspecify.annotations.NullMarked;
