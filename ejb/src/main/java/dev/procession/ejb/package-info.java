/**
 * The engine in the container. Its subjects are listed in docs/architecture.md. This package only
 * starts and stops them, and offers them the container's resources.
 */
@NullMarked
package dev.procession.ejb;

import org.jspecify.annotations.NullMarked;
