package dev.procession.engine.monitor;

import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EventValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link Context} consumes. Immutable, so one input may be given to many contexts. */
public sealed interface Input {
  /**
   * The most queued inputs with three or more {@link #hops} that a host allows. More are a flood.
   */
  int FLOOD = 1_000_000;

  /** How many sends lie between it and an outside event or a timer. */
  default int hops() {
    return 0;
  }

  /**
   * This input, marked as part of a {@link #FLOOD}. A monitor instance that sends or spawns to a
   * context while handling it is ended.
   */
  default Input inFlood() {
    if (this instanceof Spawn it) {
      return new Spawn(it.monitor, it.from, it.action, it.values, it.seed, Integer.MAX_VALUE);
    }
    return this instanceof Arrival it ? new Arrival(it.forms, Integer.MAX_VALUE) : this;
  }

  /** Starts the monitor with this key. For the main context. */
  record Inject(String monitor) implements Input {}

  /**
   * Ends every instance of a monitor. A host gives it to the main context, from where it spreads.
   */
  record Delete(String monitor) implements Input {}

  /** Only moves the clock. */
  record Tick() implements Input {}

  /**
   * An event, sent to the context or to a channel that it hears.
   *
   * @param forms the one event as each declared type that it fits; see {@link Arrivals}
   * @param hops how many sends lie between it and an outside event or a timer
   */
  record Arrival(List<EventValue> forms, int hops) implements Input {
    public static Arrival of(EventValue event) {
      return new Arrival(List.of(event), 0);
    }
  }

  /**
   * A new monitor instance, from another context.
   *
   * @param values the monitor's variables, and then the action's arguments
   */
  record Spawn(
      String monitor,
      ContextValue from,
      String action,
      List<@Nullable Object> values,
      long seed,
      int hops)
      implements Input {}

  /**
   * The answer to a {@link Spawn}: the spawning context no longer needs to wait for the spawned
   * instance.
   *
   * @param variables the variables of the last instance that ended, if {@code onunload} will need
   *     them
   */
  record Release(String monitor, ContextValue from, @Nullable List<@Nullable Object> variables)
      implements Input {}

  /** A versioned form that {@link #fromBytes} reads without any program. */
  default byte[] toBytes() {
    return new MessageWriter().input(this);
  }

  static Input fromBytes(byte[] bytes) {
    return new MessageReader(bytes).input();
  }
}
