/**
 * Drafts a model from a process's events, as a starting point to edit. Uses only the field package.
 */
@NullMarked
package dev.procession.engine.model.draft;

import org.jspecify.annotations.NullMarked;
