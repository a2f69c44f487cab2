package dev.procession.ejb.catalog;

import dev.procession.ejb.log.Histories;
import dev.procession.ejb.log.LinkRows;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.model.Model;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One version of a process's model, which owns all that is computed with it.
 *
 * @param version 0 for the process with neither a model nor a diagram
 * @param fault why its stored model does not compile. {@code model} then only stands in, and
 *     nothing is computed with it.
 */
public record Generation(int id, int processId, int version, Model model, @Nullable String fault) {
  /** Tells users about its {@link #fault}. */
  public Optional<String> faultSentence() {
    return Optional.ofNullable(fault)
        .map(
            why ->
                ("Version %d of the model of '%s' no longer compiles. Its events are stored,"
                        + " and count once a corrected model is deployed. %s")
                    .formatted(version, model.process(), why));
  }

  /** This model as the owner of other rows, such as a check makes for a moment. */
  public Generation withId(int other) {
    return new Generation(other, processId, version, model, fault);
  }

  public LinkRows links(Sql sql) {
    return new LinkRows(sql, processId, id, model.links());
  }

  public Histories histories(Sql sql) {
    return new Histories(links(sql));
  }

  /** What a {@link Precondition} names it by; null for version 0. */
  public @Nullable String tag() {
    return version == 0 ? null : Precondition.versionOf(id);
  }
}
