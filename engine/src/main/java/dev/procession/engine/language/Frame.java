package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.Type;
import org.jspecify.annotations.Nullable;

/** What running code works on. For one thread. */
public final class Frame {
  private static final Object[] NONE = {};

  /** What a model's expression is evaluated on. */
  final @Nullable Object self;

  final @Nullable Object[] locals;

  /** The events that an event expression has matched, by slot. */
  @Nullable Object[] bound = NONE;

  @Nullable Object result;
  @Nullable Frame caller;
  private final @Nullable MonitorRuntime machine;
  private @Nullable Meter meter;

  /** A frame for the expressions of a model, whose scope reads from {@code self}. */
  public Frame(@Nullable Object self) {
    this.self = self;
    locals = NONE;
    machine = null;
  }

  /** A frame for a program's code. */
  public Frame(MonitorRuntime machine, @Nullable Object[] locals) {
    self = null;
    this.machine = machine;
    this.locals = locals;
  }

  MonitorRuntime machine() {
    return requireNonNull(machine);
  }

  Meter meter() {
    if (meter == null) {
      meter = machine == null ? new Meter() : machine.meter();
    }
    return meter;
  }

  @Nullable Type type(String name) {
    return machine == null ? Type.named(name) : machine.program().type(name);
  }
}
