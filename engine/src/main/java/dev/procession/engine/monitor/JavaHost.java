package dev.procession.engine.monitor;

import static java.util.Objects.requireNonNull;

import dev.procession.api.monitor.ContextHandle;
import dev.procession.api.monitor.MonitorEvent;
import dev.procession.api.monitor.MonitorHost;
import dev.procession.engine.language.Level;
import dev.procession.engine.language.MonitorRuntime;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.ListenerValue;
import dev.procession.engine.language.value.TextForm;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates a Java monitor's calls into those that EPL makes. */
record JavaHost(JavaInstance instance) implements MonitorHost {

  @Override
  public long on(String name, String expression, Map<String, ?> values) {
    Map<String, Object> sorted = new TreeMap<>();
    values.forEach((variable, value) -> sorted.put(variable, primitive(value)));
    Object[] kept = Stream.concat(sorted.values().stream(), Stream.of(name)).toArray();
    return instance.listen(instance.site(JavaMonitors.key(expression, sorted)), kept).number();
  }

  private Object primitive(@Nullable Object value) {
    Object converted = form().read(value, value instanceof BigDecimal ? Type.DECIMAL : Type.ANY);
    if (!Values.typeOf(converted).isPrimitive()) {
      throw EvaluationException.argument("a string, number or boolean", Values.typeOf(converted));
    }
    return converted;
  }

  private JavaForm form() {
    return new JavaForm(instance.context.library.zone());
  }

  private EventValue event(MonitorEvent event) {
    Type type = instance.program().typeIn(instance.inContext.monitor, event.type());
    if (type == null || !type.is(Type.Kind.EVENT)) {
      throw EvaluationException.argument("a known event type", TextForm.brief(event.type()));
    }
    for (String field : new TreeSet<>(event.fields().keySet())) {
      if (type.event().indexOf(field) < 0) {
        throw EvaluationException.argument("a field of " + type, TextForm.brief(field));
      }
    }
    return (EventValue) form().read(event.fields(), type);
  }

  @Override
  public void quit(long listener) {
    instance.quit(new ListenerValue(listener));
  }

  @Override
  public void route(MonitorEvent event) {
    instance.route(event(event));
  }

  @Override
  public void send(MonitorEvent event, String channel) {
    instance.send(event(event), channel);
  }

  @Override
  public void send(MonitorEvent event, ContextHandle context) {
    instance.send(event(event), JavaForm.valueOf(context));
  }

  @Override
  public void emit(MonitorEvent event, String channel) {
    instance.emit(event(event), channel);
  }

  @Override
  public void subscribe(String channel) {
    instance.subscribe(channel);
  }

  @Override
  public void unsubscribe(String channel) {
    instance.unsubscribe(channel);
  }

  @Override
  public void spawn(Object... arguments) {
    instance.spawn("", Stream.of(arguments).map(this::primitive).toList(), null);
  }

  @Override
  public void spawnTo(ContextHandle context, Object... arguments) {
    instance.spawn(
        "", Stream.of(arguments).map(this::primitive).toList(), JavaForm.valueOf(context));
  }

  @Override
  public ContextHandle newContext(String name, boolean isPublic) {
    return JavaForm.handleOf(instance.newContext(requireNonNull(name), isPublic));
  }

  @Override
  public ContextHandle currentContext() {
    return JavaForm.handleOf(instance.currentContext());
  }

  @Override
  public Instant currentTime() {
    return Micros.toInstant(instance.now());
  }

  @Override
  public long random() {
    return instance.random();
  }

  @Override
  public void print(String line) {
    instance.write(null, line);
  }

  @Override
  public void log(System.Logger.Level level, String line) {
    if (level != System.Logger.Level.OFF) {
      instance.write(
          switch (level) {
            case ALL -> Level.TRACE;
            case WARNING -> Level.WARN;
            default -> Level.valueOf(level.name());
          },
          line);
    }
  }

  @Override
  public void die() {
    throw new MonitorRuntime.Death();
  }
}
