package dev.procession.emitter.connector;

import dev.procession.api.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one command did to one instance, and the events that say so. For one thread at a time.
 *
 * <p>An engine's times are whole milliseconds, so {@code instanceseq} breaks ties. It is drawn
 * before the commit: after it, the instance's next transaction could draw first. Counting 1, 2, 3
 * for each instance would need a row in the engine, over which parallel branches would conflict.
 */
public final class InstanceRecording {
  /** One counter for all engines in this JVM. It wraps, as a CloudEvent's integer has 32 bits. */
  private static final AtomicInteger SEQUENCE = new AtomicInteger();

  private record Entry(Event.Builder event, EventData data, @Nullable ActivityRun step) {}

  private final ConnectorSettings settings;
  private final String process;
  private final String id;
  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Map<String, String> assignees = new HashMap<>();
  private @Nullable String businessKey;
  private Instant latest = Instant.MIN;
  private @Nullable Entry last;
  private @Nullable Entry beginning;
  private @Nullable Entry ending;

  /**
   * Variables that have changed since the last event, as an event for the case that none follows.
   */
  private @Nullable Entry changes;

  InstanceRecording(ConnectorSettings settings, String process, String id) {
    this.settings = settings;
    this.process = process;
    this.id = id;
  }

  void businessKey(String key) {
    businessKey = key;
  }

  /** The instance began, as called by the parent instance if there is one. */
  public void started(Instant time, @Nullable String parent) {
    beginning = add(id + ":started", "ProcessStarted", null, time);
    beginning.data().fact("parent", parent);
  }

  public void stepStarted(ActivityRun step, Instant time) {
    addStep(step, "start", time);
  }

  public void stepEnded(ActivityRun step, Instant time, boolean cancelled) {
    addStep(step, "complete", time).data().cancelled(cancelled);
  }

  /** Names who has a user task now. It holds for the step's events before and after this call. */
  public void assigned(String stepId, @Nullable String assignee) {
    if (assignee == null) {
      assignees.remove(stepId);
    } else {
      assignees.put(stepId, assignee);
    }
  }

  public void ended(Instant time, boolean cancelled, @Nullable String reason) {
    ending = add(id + ":ended", "ProcessEnded", null, time);
    ending.event().ends(true);
    ending.data().cancelled(cancelled);
    ending.data().fact("reason", reason);
  }

  /** A variable of the instance was set. The value is asked for only if it may leave the engine. */
  public void variable(String name, Supplier<@Nullable Object> value, Instant time) {
    if (!settings.variables().test(name)) {
      return;
    }
    if (beginning != null && entries.size() == 1) {
      beginning.data().variable(name, value.get());
      return;
    }
    if (changes == null) {
      // A lifecycle that is neither start nor complete makes no step.
      Event.Builder event = event(UUID.randomUUID().toString(), "VariablesChanged");
      event.lifecycle("update").time(time).instanceSeq(next());
      changes = new Entry(event, new EventData(), null);
    }
    changes.data().variable(name, value.get());
  }

  private Entry addStep(ActivityRun step, String lifecycle, Instant time) {
    Entry entry = add(step.id() + ":" + lifecycle, step.activityId(), step, time);
    String name = step.name() == null ? "" : AttributeNames.printable(step.name());
    entry.event().activity(name.isEmpty() ? step.activityId() : name);
    entry.event().lifecycle(lifecycle).stepId(step.id());
    entry.data().fact("kind", step.kind());
    return entry;
  }

  /** An engine may report one end twice, and may close steps after it has ended the instance. */
  private Entry add(String eventId, String type, @Nullable ActivityRun step, Instant time) {
    latest = time.isAfter(latest) ? time : latest;
    Entry entry = entries.get(eventId);
    if (entry == null) {
      Event.Builder event = event(eventId, type).time(latest).instanceSeq(next());
      entry = new Entry(event, changes == null ? new EventData() : changes.data(), step);
      entries.put(eventId, entry);
      changes = null;
      last = entry;
    }
    if (ending != null) {
      ending.event().time(latest).instanceSeq(next());
      entries.remove(id + ":ended");
      entries.put(id + ":ended", ending);
    }
    return entry;
  }

  private Event.Builder event(String eventId, String type) {
    return Event.of(settings.source(), eventId, type).process(process).subject(id);
  }

  private static long next() {
    return SEQUENCE.updateAndGet(number -> number == Integer.MAX_VALUE ? 1 : number + 1);
  }

  List<Event> events() {
    List<Entry> all = new ArrayList<>(entries.values());
    if (changes != null && last == null) {
      all.add(changes);
    } else if (changes != null && last != null) {
      last.data().addVariables(changes.data());
    }
    return all.stream().map(this::build).toList();
  }

  private Event build(Entry entry) {
    ActivityRun step = entry.step();
    String assignee = step != null && step.isUserTask() ? assignees.get(step.id()) : null;
    return entry
        .event()
        .resource(assignee == null ? null : AttributeNames.printable(assignee))
        .data(entry.data().toJson(businessKey))
        .build();
  }
}
