package dev.procession.engine.model.rule;

import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.conformance.ConformanceState;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The slots of an instance's state, and the names for them. Grows only while a model is read. */
final class SlotLayout {
  static final int STARTED = 0;
  static final int ENDED = 1;
  static final int LATEST = 2;

  private static final Name DURATION = Name.ofSeconds(frame -> sinceStart(frame, frame.ended()));
  private static final Name SPAN = Name.ofSeconds(frame -> sinceStart(frame, frame.latest()));
  private static final Map<String, Name> BUILT_IN =
      Map.of(
          "instance", Name.of(ValueType.STRING, frame -> frame.instance),
          "started", Name.of(ValueType.TIME, InstanceFrame::started),
          "ended", Name.of(ValueType.TIME, InstanceFrame::ended),
          "completed", Name.of(ValueType.BOOLEAN, frame -> frame.ended() != null),
          "duration", DURATION,
          "span", SPAN);

  private final List<ValueType> types = new ArrayList<>();
  private final List<@Nullable Object> initial = new ArrayList<>();
  private final Map<String, Name> declared = new LinkedHashMap<>();
  private final Conformance conformance;

  /** It is built in too, but a model's own value may have its name. */
  private final Map<String, Name> conforms;

  private int lateSlots;
  private Set<String> durations = Set.of();
  private WorkingValues working = WorkingValues.NONE;

  SlotLayout(Conformance conformance) {
    this.conformance = conformance;
    conforms = Map.of(Vocabulary.CONFORMS.name(), Name.of(ValueType.BOOLEAN, this::conforms));
    for (int slot = STARTED; slot <= LATEST; slot++) {
      reserve(ValueType.TIME, null);
    }
  }

  private static @Nullable BigDecimal sinceStart(InstanceFrame frame, @Nullable Instant until) {
    Instant started = frame.started();
    return started == null || until == null ? null : Seconds.between(started, until);
  }

  @Nullable Boolean conforms(InstanceFrame frame) {
    return conformance.conforms(frame.conformance, frame.ending || frame.ended() != null);
  }

  List<Diagram> diagrams() {
    return conformance.diagrams();
  }

  /** Adds a slot that has no name. */
  int reserve(ValueType type, @Nullable Object first) {
    types.add(type);
    initial.add(first);
    return types.size() - 1;
  }

  /**
   * Adds a slot that states of the first release lack, and in which those read as absent. These
   * come last.
   */
  int reserveLate(ValueType type) {
    lateSlots++;
    return reserve(type, null);
  }

  /** Adds a slot that expressions can name and that is one of the instance's values. */
  int declare(Yaml key, ValueType type, boolean isDuration, @Nullable Object first) {
    String name = Identifiers.read(key);
    if (BUILT_IN.containsKey(name)) {
      throw key.error("Expected a name of its own, but found " + key + ", which is built in");
    }
    int slot = reserve(type, first);
    if (declared.put(name, new Name(type, isDuration, frame -> frame.slots[slot])) != null) {
      throw key.error("Expected a name of its own, but found " + key + ", which another value has");
    }
    return slot;
  }

  /** The declared values, then {@code duration} and {@code span}. */
  Map<String, Name> values() {
    Map<String, Name> values = new LinkedHashMap<>(declared);
    values.put("duration", DURATION);
    values.put("span", SPAN);
    return values;
  }

  /** The declared and the built-in names. */
  ModelScope scope() {
    return ModelScope.EMPTY
        .with(BUILT_IN)
        .with(conforms)
        .with(declared)
        .with(working)
        .withDurations(durations);
  }

  /** Is told once all values are declared, and before any expression is compiled. */
  void setWorking(WorkingValues values) {
    working = values;
  }

  /** Is told which metrics are numbers of seconds, once their expressions are compiled. */
  void setDurations(Set<String> metrics) {
    durations = metrics;
  }

  InstanceFrame start(String instance) {
    return new InstanceFrame(instance, initial.toArray());
  }

  /** The complement of the count of events says that the late slots follow. */
  void write(InstanceFrame frame, StateWriter out) {
    out.number(lateSlots == 0 ? frame.events : ~frame.events);
    for (int slot = 0; slot < types.size(); slot++) {
      types.get(slot).write(out, frame.slots[slot]);
    }
    if (conformance.isOn()) {
      out.optional(frame.conformance, (to, state) -> state.write(to));
    }
  }

  InstanceFrame read(String instance, StateReader in) {
    InstanceFrame frame = new InstanceFrame(instance, new Object[types.size()]);
    long events = in.number();
    frame.events = events < 0 ? ~events : events;
    for (int slot = 0; slot < types.size() - (events < 0 ? 0 : lateSlots); slot++) {
      frame.slots[slot] = types.get(slot).read(in);
    }
    frame.conformance = conformance.isOn() ? in.optional(ConformanceState::read) : null;
    return frame;
  }
}
