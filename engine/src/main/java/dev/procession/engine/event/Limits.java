package dev.procession.engine.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.api.Event;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The limits on events. Each check throws an {@link InvalidEventException} that names its limit.
 */
public final class Limits {
  public static final int EVENT_BYTES = 1 << 20;
  public static final int MESSAGE_BYTES = 64 << 20;
  public static final int NAME_BYTES = 512;
  public static final int NESTING = 64;
  public static final String MESSAGE_TOO_LARGE =
      "The message is over the limit of 64 MiB for a request or message";

  private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");

  /** The most bytes that one {@code char} takes in UTF-8. */
  private static final int BYTES_PER_CHAR = 3;

  private Limits() {}

  /** Checks an event's attributes, and the size of its data. */
  public static void check(Event event) {
    checkName("id", event.id());
    checkName("source", event.source());
    checkName("type", event.type());
    checkName("process", event.process());
    checkName("subject", event.subject());
    checkName("activity", event.activity());
    checkName("lifecycle", event.lifecycle());
    checkName("resource", event.resource());
    checkName("stepid", event.stepId());
    checkName("channel", event.channel());
    Instant time = event.time();
    if (time != null && (time.isBefore(FIRST_TIME) || time.isAfter(LAST_TIME))) {
      throw new InvalidEventException(
          "Expected 'time' to lie in the years 1 to 9999, but found " + time);
    }
    String data = event.data();
    if (data != null) {
      checkEventSize(data, 0, data.length());
    }
  }

  /** Checks an ID or name: short enough for an index, and text that CloudEvents allows. */
  public static void checkName(String attribute, @Nullable String name) {
    if (name == null) {
      return;
    }
    if (exceeds(name, 0, name.length(), NAME_BYTES)) {
      throw new InvalidEventException(
          "'" + attribute + "' is over the limit of 512 bytes for an ID or name");
    }
    for (int i = 0; i < name.length(); i++) {
      if (Character.isISOControl(name.charAt(i)) || isLoneSurrogate(name, i)) {
        throw new InvalidEventException(
            String.format(
                Locale.ROOT,
                "Expected '%s' to be printable text, but found the character U+%04X",
                attribute,
                (int) name.charAt(i)));
      }
    }
  }

  public static void checkMessageSize(long bytes) {
    if (bytes > MESSAGE_BYTES) {
      throw messageTooLarge();
    }
  }

  static void checkMessageSize(String text) {
    if (exceeds(text, 0, text.length(), MESSAGE_BYTES)) {
      throw messageTooLarge();
    }
  }

  static void checkEventSize(String text, int from, int to) {
    if (exceeds(text, from, to, EVENT_BYTES)) {
      throw new InvalidEventException("The event is over the limit of 1 MiB for an event", true);
    }
  }

  static InvalidEventException nestedTooDeeply() {
    return new InvalidEventException("The event is over the limit of 64 levels of nesting");
  }

  static boolean isLoneSurrogate(String text, int index) {
    char c = text.charAt(index);
    if (Character.isHighSurrogate(c)) {
      return index + 1 == text.length() || !Character.isLowSurrogate(text.charAt(index + 1));
    }
    return Character.isLowSurrogate(c)
        && (index == 0 || !Character.isHighSurrogate(text.charAt(index - 1)));
  }

  private static InvalidEventException messageTooLarge() {
    return new InvalidEventException(MESSAGE_TOO_LARGE, true);
  }

  private static boolean exceeds(String text, int from, int to, int bytes) {
    int chars = to - from;
    return chars > bytes
        || (chars > bytes / BYTES_PER_CHAR
            && text.substring(from, to).getBytes(UTF_8).length > bytes);
  }
}
