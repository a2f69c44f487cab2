package dev.procession.engine.event;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reasons for rejecting an event, a message, a row or a setting, all of one shape. */
public final class RejectionReasons {
  private static final int QUOTED_LENGTH = 60;

  private RejectionReasons() {}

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
    return value instanceof byte[] ? "bytes" : "'" + brief(value.toString()) + "'";
  }

  /** Text that is short enough for a reason. */
  static String brief(String text) {
    return Ascii.truncate(text, QUOTED_LENGTH, "...");
  }

  /** The parser's words, without its advice to programmers. */
  public static String causeOf(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceFirst("(?s)( \\((\\w+ marker|for |not recognized)|: enable `).*", "")
        .replaceFirst(", from `.*`", "");
  }
}
