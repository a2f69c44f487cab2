package dev.procession.engine.forecast;

import static java.util.Objects.requireNonNull;

import dev.procession.api.Event;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.History;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.engine.trial.TrialProcess;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Events that come from a file or a request, by instance. For one thread. */
public final class GivenLogs {
  private final Model model;
  private final Instant now;
  private final TrialProcess own;
  private final Map<String, TrialProcess> processes = new HashMap<>();
  private long position;

  /** Events that state no time get {@code now}. */
  public GivenLogs(Model model, Instant now) {
    this.model = model;
    this.now = now;
    own = new TrialProcess(model);
    model
        .links()
        .all()
        .forEach(
            link -> processes.put(link.process(), new TrialProcess(Model.none(link.process()))));
    processes.put(model.process(), own);
  }

  /**
   * Adds the next event. It is this process's own, unless it names one that the model links to.
   *
   * @throws InvalidEventException if it names no instance
   */
  public void add(Event event) {
    String instance = CloudEvents.instanceOf(event);
    if (instance == null) {
      throw new InvalidEventException(
          "Expected an instance ID in 'subject' or 'partitionkey' of the event '"
              + event.id()
              + "'");
    }
    processes
        .getOrDefault(event.process(), own)
        .add(instance, new LoggedEvent(++position, now, event).in(instance));
  }

  /** Visits each instance as its last event leaves it, with its events in the model's order. */
  public void each(BiConsumer<Instance, List<LoggedEvent>> visitor) {
    own.timelines(processes)
        .forEach(
            (id, timeline) ->
                visitor.accept(
                    Instance.compute(model, id, new History(timeline, List.of()), Instant.MAX),
                    timeline));
  }

  /** The history that they make, as of their last event. */
  public Past past() {
    List<Past.Entry> instances = new ArrayList<>();
    Map<String, List<LoggedEvent>> timelines = new HashMap<>();
    each(
        (instance, timeline) -> {
          timelines.put(instance.id(), timeline);
          InstanceValues values = instance.values();
          Instant autoEnd = values.autoEnd();
          if (instance.fault() == null) {
            instances.add(
                new Past.Entry(
                    instance.id(),
                    requireNonNull(values.started()),
                    requireNonNull(values.latest()),
                    values.events(),
                    values.ended() != null || (autoEnd != null && autoEnd.isBefore(now))));
          }
        });
    return Past.at(
        now,
        model,
        instances,
        !model.hasEnd() && instances.stream().noneMatch(Past.Entry::completed),
        (ids, visitor) -> ids.forEach(id -> visitor.accept(id, requireNonNull(timelines.get(id)))));
  }
}
