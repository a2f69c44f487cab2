package dev.procession.engine.event;

import com.ethlo.time.ITU;
import com.ethlo.time.LeapSecondException;
import com.google.common.base.Ascii;
import com.google.common.primitives.Longs;
import dev.procession.api.Event;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An event's attributes as they were sent, and the rules that make an event of them. */
final class Attributes {
  /** Wider than RFC 3339: Java omits zero seconds, and some senders the colon of an offset. */
  private static final DateTimeFormatter ISO_TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("['T'][ ]")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .parseLenient()
          .appendOffset("+HH", "Z")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** What a {@code ZonedDateTime} prints after its offset, which alone settles the moment. */
  private static final Pattern REGION = Pattern.compile("\\[[-+:/\\w]{1,64}]$");

  private final Map<String, Object> values = new HashMap<>();
  private @Nullable String data;

  /**
   * Takes a {@code String}, {@code Number} or {@code Boolean}. Empty text counts as absent, except
   * as the name of the default channel in an event that names no instance.
   */
  void put(String name, Object value) {
    if (!"".equals(value) || Ascii.equalsIgnoreCase(name, "channel")) {
      values.put(Ascii.toLowerCase(name), value);
    }
  }

  void data(String json) {
    data = json;
  }

  /** The ID as it was sent, to name the event by where it is not valid. */
  @Nullable String id() {
    Object id = values.get("id");
    return id == null ? null : id.toString();
  }

  @Nullable String take(String name) {
    Object value = values.remove(name);
    return value == null ? null : value.toString();
  }

  /** Whether there is no data yet and the content type, if any, says JSON. */
  boolean awaitsJson() {
    Object type = values.get("datacontenttype");
    return data == null && (type == null || Ascii.toLowerCase(type.toString()).contains("json"));
  }

  Event toEvent() {
    String version = required("specversion");
    if (!version.equals("1.0")) {
      throw mismatch("specversion", "1.0", version);
    }
    if (values.containsKey("subject") || values.containsKey("partitionkey")) {
      values.remove("channel", "");
    }
    Event.Builder event =
        Event.of(required("source"), required("id"), required("type"))
            .process(take("process"))
            .subject(take("subject"))
            .time(time())
            .instanceSeq(sequence())
            .activity(take("activity"))
            .lifecycle(take("lifecycle"))
            .resource(take("resource"))
            .stepId(take("stepid"))
            .ends(ends())
            .channel(take("channel"))
            .data(data);
    values.forEach(
        (name, value) -> {
          if (value instanceof Number
              && !(value instanceof Integer)
              && !name.equals("partitionkey")) {
            throw mismatch(name, "text, a boolean or a 32-bit integer", value.toString());
          }
          event.extension(name, name.equals("partitionkey") ? value.toString() : value);
        });
    Event built = event.build();
    Limits.check(built);
    return built;
  }

  private String required(String name) {
    String value = take(name);
    if (value == null) {
      throw new InvalidEventException("Expected the attribute '" + name + "', but found none");
    }
    return value;
  }

  private @Nullable Instant time() {
    String text = take("time");
    try {
      return text == null ? null : ITU.parseDateTime(text).toInstant();
    } catch (LeapSecondException e) {
      return e.getNearestDateTime().toInstant();
    } catch (DateTimeException | IndexOutOfBoundsException e) {
      return isoTime(String.valueOf(text));
    }
  }

  private static Instant isoTime(String text) {
    try {
      return ISO_TIME.parse(REGION.matcher(text).replaceFirst(""), Instant::from);
    } catch (DateTimeException e) {
      throw mismatch("time", "an RFC 3339 time such as 2026-03-02T09:15:00Z", text);
    }
  }

  private @Nullable Long sequence() {
    String text = take("instanceseq");
    if (text == null) {
      return null;
    }
    Long number = Longs.tryParse(text);
    if (number == null || number < 0) {
      throw mismatch("instanceseq", "a whole number: 1, 2, 3 and so on", text);
    }
    return number;
  }

  private boolean ends() {
    String text = take("ends");
    if (text == null || Ascii.equalsIgnoreCase(text, "false")) {
      return false;
    }
    if (!Ascii.equalsIgnoreCase(text, "true")) {
      throw mismatch("ends", "true or false", text);
    }
    return true;
  }

  static InvalidEventException mismatch(String name, String expected, @Nullable String found) {
    return RejectionReasons.expected(
        "'" + RejectionReasons.brief(name) + "' to be " + expected,
        RejectionReasons.brief(String.valueOf(found)));
  }
}
