package dev.procession.engine.language.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stores values for a {@link ValueReader}. What the values share, or hold in a cycle, they share
 * again when read, across all calls on one writer. For one thread.
 */
public final class ValueWriter {
  static final int ABSENT = 0;
  static final int EMPTY = 1;
  static final int BOOLEAN = 2;
  static final int INTEGER = 3;
  static final int FLOAT = 4;
  static final int DECIMAL = 5;
  static final int STRING = 6;
  static final int TIME = 7;
  static final int CONTEXT = 8;
  static final int LISTENER = 9;
  static final int KNOWN_COMPOSITE = 10;
  static final int NEW_COMPOSITES = 11;
  static final int KNOWN_STRING = 12;

  /**
   * A string of this length or more is stored only once. Many references to one string take little
   * memory, but would otherwise make the stored form huge.
   */
  static final int LONG_STRING = 128;

  private final StateWriter out;
  private final List<EventType> predefined;
  private final Map<EventType, Integer> types = new HashMap<>();
  private final Map<String, Integer> longStrings = new HashMap<>();
  private final IdentityHashMap<Composite, Integer> numbers = new IdentityHashMap<>(4);

  /** Takes the event types that the reader will be given too, which need no description. */
  public ValueWriter(StateWriter out, List<EventType> predefined) {
    this.out = out;
    this.predefined = predefined;
  }

  public void writeAll(List<? extends @Nullable Object> values) {
    out.number(values.size());
    for (Object value : values) {
      write(value);
    }
  }

  public void write(@Nullable Object value) {
    if (value == null || value == Values.EMPTY) {
      out.number(value == null ? ABSENT : EMPTY);
    } else if (value instanceof String text) {
      string(text);
    } else if (value instanceof Long number) {
      tagged(INTEGER).number(number);
    } else if (value instanceof Double number) {
      tagged(FLOAT).bits(Double.doubleToLongBits(number));
    } else if (value instanceof Boolean truth) {
      tagged(BOOLEAN).flag(truth);
    } else if (value instanceof BigDecimal number) {
      tagged(DECIMAL).decimal(number);
    } else if (value instanceof Instant time) {
      tagged(TIME).time(time);
    } else if (value instanceof ContextValue context) {
      context.write(tagged(CONTEXT));
    } else if (value instanceof ListenerValue listener) {
      tagged(LISTENER).number(listener.number());
    } else {
      composite((Composite) value);
    }
  }

  private void string(String text) {
    Integer known =
        text.length() < LONG_STRING ? null : longStrings.putIfAbsent(text, longStrings.size());
    if (known == null) {
      tagged(STRING).text(text);
    } else {
      tagged(KNOWN_STRING).number(known);
    }
  }

  private StateWriter tagged(int tag) {
    out.number(tag);
    return out;
  }

  /**
   * Writes the types of all new composites under a value before their parts, so nothing recurses.
   */
  private void composite(Composite value) {
    Integer number = numbers.get(value);
    if (number != null) {
      tagged(KNOWN_COMPOSITE).number(number);
      return;
    }
    List<Composite> fresh = Heap.reachable(List.of(value), numbers::containsKey);
    tagged(NEW_COMPOSITES).number(fresh.size());
    for (Composite each : fresh) {
      numbers.put(each, numbers.size());
      TypeLayouts.write(out, each.type(), this::eventType);
      if (each instanceof ActionValue action) {
        out.text(action.name());
      } else if (each instanceof EventValue event) {
        out.number(event.time());
        out.flag(event.isExternal());
      }
    }
    fresh.forEach(each -> writeAll(each.parts()));
  }

  private void eventType(EventType type) {
    int position = predefined.indexOf(type);
    if (position >= 0) {
      out.number(~position);
      return;
    }
    int next = types.size();
    Integer known = types.putIfAbsent(type, next);
    out.number(known == null ? next : known);
    if (known == null) {
      out.bytes(type.layout().getBytes(ISO_8859_1));
    }
  }
}
