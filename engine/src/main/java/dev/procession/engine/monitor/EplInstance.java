package dev.procession.engine.monitor;

import dev.procession.engine.language.Action;
import dev.procession.engine.language.ListenSite;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.value.EventValue;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An instance of a monitor that is written in EPL. */
final class EplInstance extends MonitorInstance {
  private final @Nullable Object[] variables;

  EplInstance(MonitorInContext inContext, List<@Nullable Object> values, long seed) {
    super(inContext, seed);
    variables = Arrays.copyOf(values.toArray(), inContext.monitor.variables().size());
  }

  @Override
  public @Nullable Object[] variables() {
    return variables;
  }

  @Override
  List<@Nullable Object> state() {
    return Arrays.asList(variables);
  }

  @Override
  void load() {
    call(inContext.monitor.initialize());
    call(inContext.monitor.onload());
  }

  @Override
  void start(String action, List<@Nullable Object> arguments) {
    action(action).call(this, arguments);
  }

  @Override
  void fire(ActiveListener listener, @Nullable Object[] bound) {
    ListenerClass custom = listener.site.custom();
    if (custom != null) {
      meter().countOutput(0);
      context.effect(
          new Effect.Call(
              custom,
              Arrays.stream(bound)
                  .filter(Objects::nonNull)
                  .map(event -> outgoing((EventValue) event))
                  .toList()));
    }
    listener.site.fire(this, listener.kept, bound);
  }

  @Override
  void onDie() {
    call(inContext.monitor.ondie());
  }

  @Override
  void onUnload() {
    call(inContext.monitor.onunload());
  }

  private void call(@Nullable Action action) {
    if (action != null) {
      action.call(this, List.of());
    }
  }

  @Override
  ListenSite site(String key) {
    return context.library.site(key);
  }
}
