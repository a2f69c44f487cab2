package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.procession.api.chain.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A place in a message, such as {@code payload.lines.0.price} or {@code metadata.subject}. */
record FieldPath(boolean inPayload, List<String> steps) {
  static final FieldPath TYPE = new FieldPath(false, List.of("type"));

  static FieldPath of(@Nullable Object written) {
    String text = written instanceof String path ? path.strip() : "";
    // Apama keeps the type and the channel under "sag", and header names have no letter case.
    text = text.replaceFirst("^metadata\\.sag\\.", "metadata.");
    text = text.startsWith("metadata.http.headers.") ? Ascii.toLowerCase(text) : text;
    List<String> steps = Splitter.on('.').splitToList(text);
    boolean inPayload = steps.get(0).equals("payload");
    if (steps.contains("") || !(inPayload || text.startsWith("metadata."))) {
      throw expected("a path such as payload.order.id or metadata.subject", quoted(written));
    }
    return new FieldPath(inPayload, steps.subList(1, steps.size()));
  }

  /** Whether the two paths are equal, or one is a prefix of the other. */
  boolean overlaps(FieldPath other) {
    int shared = Math.min(steps.size(), other.steps.size());
    return inPayload == other.inPayload
        && steps.subList(0, shared).equals(other.steps.subList(0, shared));
  }

  @Nullable Object read(Message message) {
    return read(root(message), steps, null);
  }

  /** Whether the field is there, even if it holds null. */
  boolean isIn(Message message) {
    return read(root(message), steps, "") != null;
  }

  /** The value as text, or null if there is none. */
  @Nullable String readText(Message message) {
    Object value = read(message);
    if (value instanceof Map || value instanceof List || value instanceof byte[]) {
      throw expected(this + " to be text, a number or a boolean", quoted(value));
    }
    return value == null ? null : JsonValues.textOf(value);
  }

  /** A copy of the message with the value set, or removed by null. Maps on the way are made. */
  Message write(Message message, @Nullable Object value) {
    if (value == null && !isIn(message)) {
      return message;
    } else if (inPayload) {
      return message.withPayload(write(message.payload(), steps, value));
    }
    String key = steps.get(0);
    return message.with(key, write(message.metadata().get(key), after(steps, 1), value));
  }

  private @Nullable Object root(Message message) {
    return inPayload ? message.payload() : message.metadata();
  }

  private static @Nullable Object read(
      @Nullable Object holder, List<String> path, @Nullable Object forNull) {
    if (path.isEmpty()) {
      return holder == null ? forNull : holder;
    } else if (holder instanceof Map<?, ?> fields) {
      int taken = keyLength(fields, path);
      String key = key(path, taken);
      return fields.containsKey(key) ? read(fields.get(key), after(path, taken), forNull) : null;
    } else if (holder instanceof List<?> items && index(items, path) >= 0) {
      return read(items.get(index(items, path)), after(path, 1), forNull);
    }
    return null;
  }

  private @Nullable Object write(
      @Nullable Object holder, List<String> path, @Nullable Object value) {
    if (path.isEmpty()) {
      return value;
    } else if (holder instanceof List<?> items && index(items, path) >= 0) {
      List<@Nullable Object> copy = new ArrayList<>(items);
      int index = index(items, path);
      copy.set(index, write(items.get(index), after(path, 1), value));
      return copy;
    } else if (holder != null && !(holder instanceof Map)) {
      throw expected("a map on the way to " + this, quoted(holder));
    }
    Map<Object, Object> copy =
        holder instanceof Map<?, ?> fields ? new LinkedHashMap<>(fields) : new LinkedHashMap<>();
    int taken = keyLength(copy, path);
    copy.compute(key(path, taken), (unused, old) -> write(old, after(path, taken), value));
    return copy;
  }

  /** How many steps make the next key, since flat JSON often has dots in its names. */
  private static int keyLength(Map<?, ?> fields, List<String> path) {
    int length = path.size();
    while (length > 1 && !fields.containsKey(key(path, length))) {
      length--;
    }
    return length;
  }

  private static String key(List<String> path, int length) {
    return length == 1 ? path.get(0) : String.join(".", path.subList(0, length));
  }

  private static int index(List<?> items, List<String> path) {
    Integer index = Ints.tryParse(path.get(0));
    return index == null || index >= items.size() ? -1 : index;
  }

  private static List<String> after(List<String> path, int length) {
    return path.subList(length, path.size());
  }

  @Override
  public String toString() {
    return (inPayload ? "payload" : "metadata")
        + (steps.isEmpty() ? "" : "." + String.join(".", steps));
  }
}
