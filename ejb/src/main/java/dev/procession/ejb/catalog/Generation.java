package dev.procession.ejb.catalog;

import dev.procession.ejb.store.Precondition;
import dev.procession.engine.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * One version of a process's model, which owns all that is computed with it.
 *
 * @param version 0 for the process without a model
 */
public record Generation(int id, int processId, int version, Model model) {
  /** What a {@link Precondition} names it by; null for the process without a model. */
  public @Nullable String tag() {
    return version == 0 ? null : Precondition.versionOf(id);
  }
}
