package dev.procession.engine.language.value;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all values have in common: a type, a default and an order. */
public final class Values {
  /** The {@code any} that holds nothing. */
  public static final Object EMPTY = Nothing.EMPTY;

  /** How deep a value may be that is compared, printed or parsed. */
  public static final int MAX_DEPTH = 200;

  private enum Nothing {
    EMPTY
  }

  private Values() {}

  /** The type of a value; {@code any} only for the empty one. */
  public static Type typeOf(Object value) {
    if (value instanceof Composite composite) {
      return composite.type();
    } else if (value instanceof String) {
      return Type.STRING;
    } else if (value instanceof Long) {
      return Type.INTEGER;
    } else if (value instanceof Double) {
      return Type.FLOAT;
    } else if (value instanceof Boolean) {
      return Type.BOOLEAN;
    } else if (value instanceof BigDecimal) {
      return Type.DECIMAL;
    } else if (value instanceof Instant) {
      return Type.TIME;
    } else if (value instanceof ContextValue) {
      return Type.CONTEXT;
    }
    return value instanceof ListenerValue ? Type.LISTENER : Type.ANY;
  }

  /** What an {@code any} holds, as the given type. A cast to an optional never fails. */
  public static Object cast(Object value, Type type) {
    Type actual = typeOf(value);
    if (actual.equals(type) || type.is(Type.Kind.ANY)) {
      return value;
    } else if (type.is(Type.Kind.OPTIONAL)) {
      return new OptionalValue(type, actual.equals(type.element()) ? value : null);
    }
    throw EvaluationException.expected(
        "CastException", type, value == EMPTY ? "an empty any" : actual);
  }

  /** Whether an {@code any}, a context, a listener or an action was never given a value. */
  public static boolean isUnset(Object value) {
    return value == EMPTY
        || value.equals(ContextValue.NONE)
        || value.equals(ListenerValue.NONE)
        || (value instanceof ActionValue action && action.name().isEmpty());
  }

  /** What a variable of the type holds at first. */
  public static Object initial(Type type, Meter meter) {
    return switch (type.kind()) {
      case BOOLEAN -> false;
      case INTEGER -> 0L;
      case FLOAT -> 0.0;
      case DECIMAL -> BigDecimal.ZERO;
      case STRING -> "";
      case TIME -> Instant.EPOCH;
      case SEQUENCE -> new Sequence(type);
      case DICTIONARY -> new Dictionary(type);
      case OPTIONAL -> new OptionalValue(type, null);
      case ACTION -> new ActionValue(type, "", null);
      case CONTEXT -> ContextValue.NONE;
      case LISTENER -> ListenerValue.NONE;
      case ANY, NOTHING -> EMPTY;
      case EVENT -> {
        List<EventType.Field> fields = type.event().fields();
        meter.allocateSlots(fields.size());
        Object[] values = new Object[fields.size()];
        Arrays.setAll(values, i -> initial(fields.get(i).type(), meter));
        yield new EventValue(type.event(), values);
      }
    };
  }

  /**
   * Charges the meter for traversing a value, and refuses a value that is too deep or has a cycle.
   * After this it is safe to recurse over the value.
   */
  public static Object depthChecked(Object value, Meter meter) {
    walk(value, meter, 0);
    return value;
  }

  private static void walk(@Nullable Object value, Meter meter, int depth) {
    meter.scan(value instanceof String text ? text.length() : 0);
    if (value instanceof Composite composite) {
      if (depth > MAX_DEPTH) {
        throw EvaluationException.argument(
            "a value of at most " + MAX_DEPTH + " levels",
            "a deeper one, or one that holds itself");
      }
      for (Object part : composite.parts()) {
        walk(part, meter, depth + 1);
      }
    }
  }

  /**
   * Orders any two values, of which one has passed {@link #depthChecked}. Values of different types
   * are ordered by the types' names.
   */
  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    } else if (a instanceof Long x && b instanceof Long y) {
      return x.compareTo(y);
    } else if (a instanceof Double x && b instanceof Double y) {
      return Double.compare(x + 0.0, y + 0.0); // Adding zero makes -0 and 0 the same.
    } else if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
      return x.compareTo(y);
    } else if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    } else if (a instanceof Instant x && b instanceof Instant y) {
      return x.compareTo(y);
    } else if (a instanceof ContextValue x && b instanceof ContextValue y) {
      return Long.compare(x.id(), y.id());
    } else if (a instanceof ListenerValue x && b instanceof ListenerValue y) {
      return Long.compare(x.number(), y.number());
    } else if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    } else if (a instanceof ActionValue x
        && b instanceof ActionValue y
        && !x.name().equals(y.name())) {
      return x.name().compareTo(y.name());
    } else if (a instanceof Composite x && b instanceof Composite y && x.type().equals(y.type())) {
      List<@Nullable Object> left = x.parts();
      List<@Nullable Object> right = y.parts();
      for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
        int order = compare(left.get(i), right.get(i));
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(left.size(), right.size());
    }
    return typeOf(a).toString().compareTo(typeOf(b).toString());
  }
}
