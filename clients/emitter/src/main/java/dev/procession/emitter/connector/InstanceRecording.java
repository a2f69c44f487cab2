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
  private String definition = "";
  private @Nullable String businessKey;
  private Instant latest = Instant.MIN;
  private @Nullable Entry last;
  private @Nullable Entry startEntry;
  private @Nullable Entry endEntry;

  /**
   * The variables that changed since the last event. The next event takes them over. If the command
   * has no other event, they are sent as this one.
   */
  private @Nullable Entry pendingVariables;

  InstanceRecording(ConnectorSettings settings, String process, String id) {
    this.settings = settings;
    this.process = process;
    this.id = id;
  }

  void definition(String definitionId) {
    definition = definitionId;
  }

  void businessKey(String key) {
    businessKey = key;
  }

  /** The instance began. {@code parent} is the instance that called it, if any. */
  public void started(Instant time, @Nullable String parent) {
    startEntry = add(id + ":started", "ProcessStarted", null, time);
    startEntry.data().bpmnField("parent", parent);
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
    endEntry = add(id + ":ended", "ProcessEnded", null, time);
    endEntry.event().ends(true);
    endEntry.data().cancelled(cancelled);
    endEntry.data().bpmnField("reason", reason);
  }

  /** A variable of the instance was set. The value is asked for only if it may leave the engine. */
  public void variable(String name, Supplier<@Nullable Object> value, Instant time) {
    if (!settings.variables().test(name)) {
      return;
    }
    if (startEntry != null && entries.size() == 1) {
      startEntry.data().variable(name, value.get());
      return;
    }
    if (pendingVariables == null) {
      // A lifecycle that is neither start nor complete makes no step.
      Event.Builder event = event(UUID.randomUUID().toString(), "VariablesChanged");
      event.lifecycle("update").time(time).instanceSeq(nextSequence());
      pendingVariables = new Entry(event, new EventData(), null);
    }
    pendingVariables.data().variable(name, value.get());
  }

  private Entry addStep(ActivityRun step, String lifecycle, Instant time) {
    Entry entry = add(step.id() + ":" + lifecycle, step.activityId(), step, time);
    String name = step.name() == null ? "" : AttributeNames.printable(step.name());
    entry.event().activity(name.isEmpty() ? step.activityId() : name);
    entry.event().lifecycle(lifecycle).stepId(step.id());
    entry.data().bpmnField("kind", step.kind());
    return entry;
  }

  /** An engine may report one end twice, and may close steps after it has ended the instance. */
  private Entry add(String eventId, String type, @Nullable ActivityRun step, Instant time) {
    latest = time.isAfter(latest) ? time : latest;
    Entry entry = entries.get(eventId);
    if (entry == null) {
      Event.Builder event = event(eventId, type).time(latest).instanceSeq(nextSequence());
      EventData data = pendingVariables == null ? new EventData() : pendingVariables.data();
      entry = new Entry(event, data, step);
      entries.put(eventId, entry);
      pendingVariables = null;
      last = entry;
    }
    if (endEntry != null) {
      endEntry.event().time(latest).instanceSeq(nextSequence());
      entries.remove(id + ":ended");
      entries.put(id + ":ended", endEntry);
    }
    return entry;
  }

  private Event.Builder event(String eventId, String type) {
    return Event.of(settings.source(), eventId, type).process(process).subject(id);
  }

  private static long nextSequence() {
    return SEQUENCE.updateAndGet(number -> number == Integer.MAX_VALUE ? 1 : number + 1);
  }

  List<Event> events() {
    List<Entry> all = new ArrayList<>(entries.values());
    if (pendingVariables != null && last == null) {
      all.add(pendingVariables);
    } else if (pendingVariables != null && last != null) {
      last.data().addVariables(pendingVariables.data());
    }
    return all.stream().map(this::build).toList();
  }

  private Event build(Entry entry) {
    ActivityRun step = entry.step();
    String assignee = step != null && step.isUserTask() ? assignees.get(step.id()) : null;
    return entry
        .event()
        .resource(assignee == null ? null : AttributeNames.printable(assignee))
        .extension(Definitions.ATTRIBUTE, definition)
        .data(entry.data().toJson(businessKey))
        .build();
  }
}
