package dev.procession.engine.forecast;

import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.model.Model;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A process's history, as forecasts are learned from it.
 *
 * @param instances all of them, or a sample that is blind to how long they took
 * @param until up to when it is known that the running ones have had no further event
 * @param lacksEnd whether nothing ends an instance, so that each counts as ended at its last event
 */
public record Past(Model model, List<Entry> instances, Instant until, boolean lacksEnd, Logs logs) {
  /** One instance. */
  public record Entry(String id, Instant started, Instant latest, long events, boolean completed) {}

  /** Where the events are kept. */
  public interface Logs {
    /** Visits each of the instances that still exists, with its events in the model's order. */
    void read(List<String> instances, BiConsumer<String, List<LoggedEvent>> visitor);
  }

  /** An imported log tells nothing of the time after its last event, so the history stops there. */
  public static Past at(
      Instant now, Model model, List<Entry> instances, boolean lacksEnd, Logs logs) {
    Instant until =
        instances.stream()
            .map(Entry::latest)
            .filter(each -> !each.isAfter(now))
            .max(Comparator.naturalOrder())
            .orElse(now);
    return new Past(model, instances, until, lacksEnd, logs);
  }

  Past with(List<Entry> some) {
    return new Past(model, some, until, lacksEnd, logs);
  }

  boolean hasEnded(Entry instance) {
    return lacksEnd || instance.completed();
  }
}
