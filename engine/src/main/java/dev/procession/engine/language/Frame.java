package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.Type;
import org.jspecify.annotations.Nullable;

/** The variables of one running action or expression. For one thread. */
public final class Frame {
  private static final Object[] NONE = {};

  /** What a model's expression is evaluated on. */
  final @Nullable Object self;

  final @Nullable Object[] locals;

  /** The events that an event expression has matched, by slot. */
  @Nullable Object[] bound = NONE;

  @Nullable Object result;
  @Nullable Frame caller;
  private final @Nullable MonitorRuntime runtime;
  private @Nullable Meter meter;

  /** A frame for the expressions of a model, whose scope reads from {@code self}. */
  public Frame(@Nullable Object self) {
    this.self = self;
    locals = NONE;
    runtime = null;
  }

  /** A frame for a program's code. */
  public Frame(MonitorRuntime runtime, @Nullable Object[] locals) {
    self = null;
    this.runtime = runtime;
    this.locals = locals;
  }

  MonitorRuntime runtime() {
    return requireNonNull(runtime);
  }

  Meter meter() {
    if (meter == null) {
      meter = runtime == null ? new Meter() : runtime.meter();
    }
    return meter;
  }

  @Nullable Type type(String name) {
    return runtime == null ? Type.named(name) : runtime.program().type(name);
  }
}
