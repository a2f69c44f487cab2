package dev.procession.engine.chain.codec;

import com.google.common.base.Ascii;
import dev.procession.engine.event.InvalidEventException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reasons for rejecting a message or a setting, all of one shape. */
public final class Flaws {
  private static final int QUOTED_LENGTH = 60;

  private Flaws() {}

  public static InvalidEventException expected(String what, String found) {
    return new InvalidEventException("Expected " + what + ", but found " + found);
  }

  /** A value as a reason names it. */
  public static String quoted(@Nullable Object value) {
    if (value == null) {
      return "none";
    } else if (value instanceof Map) {
      return "a map";
    } else if (value instanceof List) {
      return "a list";
    }
    return value instanceof byte[]
        ? "bytes"
        : "'" + Ascii.truncate(value.toString(), QUOTED_LENGTH, "...") + "'";
  }
}
