package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.value.Decimals;
import dev.procession.engine.language.value.ListenerValue;
import dev.procession.engine.language.value.Type;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The built-in calls that need the running monitor instance. */
record RuntimeCalls(CallChecker checker, Names names, Expr.Call call) {

  /** Does a call's work. No argument is absent. */
  interface Body {
    @Nullable Object apply(MonitorRuntime runtime, List<Object> arguments);
  }

  /** A call with a fixed name, or null for any other name. */
  @Nullable Term function(String path) {
    return switch (path) {
      case "integer.getUnique" ->
          with(Type.INTEGER, List.of(), (runtime, none) -> runtime.unique());
      case "context.current" ->
          ofContexts(Type.CONTEXT, List.of(), (runtime, none) -> runtime.currentContext());
      case "context" ->
          ofContexts(
              Type.CONTEXT,
              call.arguments().size() < 2
                  ? List.of(Type.STRING)
                  : List.of(Type.STRING, Type.BOOLEAN),
              (runtime, it) ->
                  runtime.newContext((String) it.get(0), it.size() > 1 && (Boolean) it.get(1)));
      case "monitor.subscribe" -> onChannel(MonitorRuntime::subscribe);
      case "monitor.unsubscribe" -> onChannel(MonitorRuntime::unsubscribe);
      default -> null;
    };
  }

  /** A method of the receiver, or null if this class does not know the method. */
  @Nullable Term method(Term receiver, String name) {
    Type type = receiver.type();
    if (name.equals("quit") && type.equals(Type.LISTENER)) {
      return on(
          receiver,
          Type.NOTHING,
          List.of(),
          command((runtime, it) -> runtime.quit((ListenerValue) it.get(0))));
    } else if (name.equals("rand") && type.isNumber()) {
      return on(
          receiver,
          type,
          List.of(),
          (runtime, it) -> below(it.get(0), new SplittableRandom(runtime.random())));
    } else if (name.equals("getAction") && type.equals(Type.ANY)) {
      return on(
          receiver,
          Type.ANY,
          List.of(Type.STRING),
          (runtime, it) -> runtime.program().actionOf(it.get(0), (String) it.get(1)));
    }
    return null;
  }

  private static Object below(Object bound, SplittableRandom random) {
    if (bound instanceof Long whole) {
      return whole == 0 ? 0 : whole > 0 ? random.nextLong(whole) : random.nextLong(whole + 1, 1);
    }
    double value = random.nextDouble() * ((Number) bound).doubleValue();
    return bound instanceof Double ? (Object) value : Decimals.of(value);
  }

  private Term onChannel(BiConsumer<MonitorRuntime, String> use) {
    return ofContexts(
        Type.NOTHING,
        List.of(Type.STRING),
        command((runtime, it) -> use.accept(runtime, (String) it.get(0))));
  }

  private Term ofContexts(Type result, List<Type> parameters, Body body) {
    names.requireContexts(call.start());
    return with(result, parameters, body);
  }

  private Term with(Type result, List<Type> parameters, Body body) {
    return term(result, call.place(), checker.arguments(parameters), body);
  }

  private Term on(Term receiver, Type result, List<Type> parameters, Body body) {
    List<Term> all = checker.arguments(parameters);
    all.add(0, receiver);
    return term(result, call.place(), all, body);
  }

  static Body command(BiConsumer<MonitorRuntime, List<Object>> command) {
    return (runtime, arguments) -> {
      command.accept(runtime, arguments);
      return null;
    };
  }

  /** A term that does nothing, and is absent, if an argument is absent. */
  static Term term(Type result, Place place, List<Term> arguments, Body body) {
    return new Term.Operation(
        result,
        place,
        (frame, values) -> {
          List<Object> all = Arrays.asList(values);
          return all.contains(null) ? null : body.apply(frame.runtime(), all);
        },
        arguments);
  }
}
