package dev.procession.engine.chain.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import dev.procession.api.chain.Rejected;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The beginning of a value as text, at a cost that does not grow with the value's size. For one
 * thread.
 */
public final class Excerpt {
  private static final Pattern SECRET =
      Pattern.compile("(?i)authorization|cookie|password|secret|token|api[-_]?key");

  private final StringBuilder text = new StringBuilder();
  private final int length;

  private Excerpt(int length) {
    this.length = length;
  }

  static String of(@Nullable Object value, int length) {
    Excerpt excerpt = new Excerpt(length);
    excerpt.add(value);
    return excerpt.isFull() ? excerpt.text.substring(0, length) + "..." : excerpt.text.toString();
  }

  private boolean isFull() {
    return text.length() > length;
  }

  /** Whether a name looks like that of a credential. */
  public static boolean isSecret(String name) {
    return SECRET.matcher(name).find();
  }

  private void add(@Nullable Object value) {
    if (value instanceof Map<?, ?> fields) {
      addAll("{", fields.entrySet(), "}");
    } else if (value instanceof Collection<?> items) {
      addAll("[", items, "]");
    } else if (value instanceof Map.Entry<?, ?> field) {
      text.append(field.getKey()).append('=');
      add(isSecret(String.valueOf(field.getKey())) ? "(hidden)" : field.getValue());
    } else if (value instanceof byte[] bytes) {
      text.append(bytes.length).append(" bytes: ");
      text.append(new String(bytes, 0, Math.min(bytes.length, 4 * length), UTF_8));
    } else if (value instanceof Rejected rejected) {
      add(rejected.reason());
    } else {
      text.append(Ascii.truncate(String.valueOf(value), length + 1, ""));
    }
  }

  private void addAll(String open, Collection<?> items, String close) {
    text.append(open);
    String separator = "";
    for (Object item : items) {
      if (isFull()) {
        return;
      }
      text.append(separator);
      add(item);
      separator = ", ";
    }
    text.append(close);
  }
}
