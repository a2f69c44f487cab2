package dev.procession.engine.language;

import dev.procession.engine.language.value.ActionValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled action. Immutable once its program is compiled. */
public final class Action {
  /** Identifies the action in stored state: its full name, '@' and the number of its program. */
  final String key;

  final Type type;

  /** Whether it belongs to an event, and so takes that event before its parameters. */
  final boolean takesSelf;

  // Set after construction, since a body may call any action, itself too.
  CompiledStatement body = frame -> CompiledStatement.Flow.NEXT;
  int slots;

  Action(String key, Type type, boolean takesSelf) {
    this.key = key;
    this.type = type;
    this.takesSelf = takesSelf;
  }

  /** Runs it. An event's action takes the event as its first argument. */
  public @Nullable Object call(MonitorRuntime runtime, List<? extends @Nullable Object> arguments) {
    return run(runtime, Arrays.copyOf(arguments.toArray(), slots));
  }

  @Nullable Object run(MonitorRuntime runtime, @Nullable Object[] locals) {
    runtime.meter().spend(1 + slots / 8);
    return runtime.run(body, new Frame(runtime, locals));
  }

  /** The arguments with which to {@link #call} the action that a value names. */
  static List<@Nullable Object> argumentsFor(ActionValue value, List<@Nullable Object> given) {
    if (value.name().isEmpty()) {
      throw EvaluationException.expected(
          "NullPointerException", "an action", "a variable that was never given one");
    }
    List<@Nullable Object> all = new ArrayList<>(value.parts());
    all.addAll(given);
    return all;
  }
}
