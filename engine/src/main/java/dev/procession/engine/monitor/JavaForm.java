package dev.procession.engine.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.procession.api.monitor.ContextHandle;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.language.builtin.Operators;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.Decimals;
import dev.procession.engine.language.value.Dictionary;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.OptionalValue;
import dev.procession.engine.language.value.Sequence;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts between EPL's values and the maps, lists and scalars of Java and JSON. */
public final class JavaForm {
  private final ZoneId zone;
  private final Meter meter = new Meter();

  /** Takes the zone of times that have no offset. */
  public JavaForm(ZoneId zone) {
    this.zone = zone;
  }

  /**
   * An event's fields by name, in their order; see {@link MonitorEvent} for their classes.
   *
   * @throws EvaluationException if the event holds itself
   */
  public static Map<String, @Nullable Object> fieldsOf(EventValue event) {
    return fields((EventValue) Values.depthChecked(event, new Meter()));
  }

  private static Map<String, @Nullable Object> fields(EventValue event) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (EventType.Field field : event.definition().fields()) {
      fields.put(field.name(), plain(event.get(fields.size())));
    }
    return fields;
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof EventValue event) {
      return fields(event);
    } else if (value instanceof Sequence sequence) {
      return sequence.parts().stream().map(JavaForm::plain).toList();
    } else if (value instanceof Dictionary dictionary) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (var parts = dictionary.parts().iterator(); parts.hasNext(); ) {
        entries.put(plain(parts.next()), plain(parts.next()));
      }
      return entries;
    } else if (value instanceof OptionalValue optional) {
      return plain(optional.value());
    } else if (value instanceof ContextValue context) {
      return handleOf(context);
    }
    return value == Values.EMPTY ? null : value;
  }

  static ContextHandle handleOf(ContextValue context) {
    return new ContextHandle(context.id(), context.name(), context.isPublic());
  }

  static ContextValue valueOf(ContextHandle context) {
    return new ContextValue(context.id(), requireNonNull(context.name()), context.isPublic());
  }

  /**
   * A Java value as one of the given type. Null, and a field that a map lacks, give the default.
   * Text that spells a number, a boolean or a time serves as one.
   *
   * @throws EvaluationException if it does not fit
   */
  public Object read(@Nullable Object value, Type type) {
    return read(value, type, "", 0);
  }

  private Object read(@Nullable Object value, Type type, String path, int depth) {
    if (depth > Values.MAX_DEPTH) {
      throw EvaluationException.argument("at most " + Values.MAX_DEPTH + " levels", "more");
    } else if (value == null) {
      return Values.initial(type, meter);
    } else if (type.is(Type.Kind.OPTIONAL)) {
      return new OptionalValue(type, read(value, type.element(), path, depth + 1));
    } else if (type.is(Type.Kind.ANY)) {
      return read(value, naturalType(value), path, depth);
    } else if (value instanceof Map<?, ?> map && type.is(Type.Kind.EVENT)) {
      List<@Nullable Object> values = new ArrayList<>();
      for (EventType.Field field : type.event().fields()) {
        values.add(read(map.get(field.name()), field.type(), path + "." + field.name(), depth + 1));
      }
      return new EventValue(type.event(), values.toArray());
    } else if (value instanceof Map<?, ?> map && type.is(Type.Kind.DICTIONARY)) {
      Dictionary dictionary = new Dictionary(type);
      map.forEach(
          (key, entry) ->
              dictionary.put(
                  read(key, type.key(), path, depth + 1),
                  read(entry, type.element(), path, depth + 1),
                  meter));
      return dictionary;
    } else if (value instanceof Collection<?> items && type.is(Type.Kind.SEQUENCE)) {
      return new Sequence(
          type, items.stream().map(item -> read(item, type.element(), path, depth + 1)).toList());
    } else if (value instanceof ContextHandle context && type.is(Type.Kind.CONTEXT)) {
      return valueOf(context);
    }
    String where = path.isEmpty() ? "" : "In the field " + path.substring(1) + ": ";
    if (value instanceof Map || value instanceof Collection || !type.isPrimitive()) {
      throw new EvaluationException(
          "CastException", where + "Expected " + type + ", but found " + naturalType(value));
    }
    try {
      return scalar(value, type);
    } catch (Mismatch e) {
      throw new EvaluationException("CastException", where + e.reason());
    }
  }

  private static Type naturalType(Object value) {
    if (value instanceof Map) {
      return Type.dictionary(Type.ANY, Type.ANY);
    } else if (value instanceof Collection) {
      return Type.sequence(Type.ANY);
    } else if (value instanceof Number) {
      return value instanceof Long || value instanceof Integer ? Type.INTEGER : Type.FLOAT;
    } else if (value instanceof ContextHandle) {
      return Type.CONTEXT;
    }
    return value instanceof Boolean || value instanceof Instant
        ? Values.typeOf(value)
        : Type.STRING;
  }

  private Object scalar(Object value, Type type) {
    if (type.is(Type.Kind.STRING)) {
      return value.toString();
    } else if (value instanceof Instant time && type.is(Type.Kind.FLOAT)) {
      return Operators.secondsBetween(Instant.EPOCH, time);
    }
    Object typed =
        Values.typeOf(value).equals(type)
            ? value
            : Spelling.read(value.toString(), ValueType.valueOf(type.kind().name()), zone);
    return typed instanceof BigDecimal decimal
        ? Decimals.inRange(decimal.round(Decimals.DIGITS))
        : requireNonNullElse(typed, Values.initial(type, meter));
  }
}
