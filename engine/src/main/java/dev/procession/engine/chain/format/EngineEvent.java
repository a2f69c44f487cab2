package dev.procession.engine.chain.format;

import static com.google.common.base.Strings.emptyToNull;
import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import dev.procession.api.Event;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.XmlElement;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.event.Limits;
import dev.procession.engine.logfile.time.TimeFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;

/** Collects an event in the connectors' shape. Empty text is absent. For one thread. */
final class EngineEvent {
  private final Transition transition;
  private final Event.Builder event;
  private final Map<String, Object> bpmn = new LinkedHashMap<>();

  /** Takes the ID of the element that it is about, which a process's own events do not need. */
  EngineEvent(String source, String id, Transition transition, String element) {
    this.transition = transition;
    event =
        Event.of(source, id, transition.type == null ? oneLine(element) : transition.type)
            .lifecycle(transition.lifecycle)
            .ends(transition.ends());
  }

  /** The ID that an event states, or else one that is the same whenever it is sent. */
  static String idOf(XmlElement event, String attribute) {
    String id = event.attribute(attribute);
    return id.isEmpty() ? Hashing.murmur3_128().hashString(event.toXml(), UTF_8).toString() : id;
  }

  static String required(String what, String value) {
    if (value.isEmpty()) {
      throw expected(what, "none");
    }
    return value;
  }

  /** A time without a zone is in UTC. */
  static Instant timeOf(String what, String text) {
    try {
      return TimeFormat.common().read(required(what, text), ZoneOffset.UTC);
    } catch (DateTimeException e) {
      throw expected(what + " to be a time such as 2026-03-02T09:15:00Z", quoted(text));
    }
  }

  EngineEvent in(String process, String instance) {
    event.process(oneLine(process)).subject(emptyToNull(instance));
    return this;
  }

  /** Names the definition that the instance runs on. */
  EngineEvent on(String definition) {
    if (!definition.isEmpty()) {
      event.extension(DefinitionEvent.ATTRIBUTE, definition);
    }
    return this;
  }

  /** The sequence number orders the events of one instant. */
  EngineEvent at(Instant time, String sequence) {
    Long number = Longs.tryParse(sequence);
    event.time(time).instanceSeq(number == null || number < 0 ? null : number);
    return this;
  }

  /** Has no effect on an event of the process itself. */
  EngineEvent step(String activity, String stepId, String resource) {
    if (transition.type == null) {
      event
          .activity(emptyToNull(oneLine(activity)))
          .stepId(emptyToNull(stepId))
          .resource(emptyToNull(oneLine(resource)));
    }
    return this;
  }

  /** Lets any event complete its instance. */
  EngineEvent ending(boolean ends) {
    event.ends(ends || transition.ends());
    return this;
  }

  /** Adds a field to {@code bpmn} in the data. */
  EngineEvent note(String name, Object value) {
    if (!value.equals("")) {
      bpmn.put(name, value);
    }
    return this;
  }

  Event build(Map<String, ?> fields) {
    if (transition.ends() || "complete".equals(transition.lifecycle)) {
      bpmn.put("cancelled", transition.cancels());
    }
    Map<String, Object> data = new LinkedHashMap<>(fields);
    if (!bpmn.isEmpty()) {
      data.put("bpmn", bpmn);
    }
    Event built = event.data(JsonValues.write(data)).build();
    Limits.check(built);
    return built;
  }

  private static String oneLine(String name) {
    return CharMatcher.whitespace().trimAndCollapseFrom(name, ' ');
  }
}
