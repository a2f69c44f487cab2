package dev.procession.engine.event;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.procession.api.Event;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of some events of one instance that were received together. A row and an index
 * entry cost far more than an event's own bytes, so the events share one row. Each text is written
 * as the length of what it has in common with the same text of the event before, and then the rest.
 */
public final class Chunk {
  private static final int FORMAT = 1;

  /** A chunk takes no further event once it has about so many bytes. */
  private static final int MOST_BYTES = 32 << 10;

  /** The texts, by the bit that says that an event has one. */
  private static final List<Function<Event, @Nullable String>> TEXTS =
      List.of(
          Event::source,
          Event::id,
          Event::type,
          Event::data,
          Event::activity,
          Event::lifecycle,
          Event::resource,
          Event::stepId);

  private static final int OTHER_EXTENSIONS = 1 << 8;
  private static final int NUMBERED = 1 << 9;
  private static final int ENDS = 1 << 10;
  private static final int AFTER_GAP = 1 << 11;
  private static final int FINE_TIME = 1 << 12;

  /** The bits that most events have. Only the difference is stored, which then takes one byte. */
  private static final int USUAL_BITS = 0b1111;

  private static final int NANOS_A_MILLI = 1_000_000;

  private final String[] texts = new String[TEXTS.size()];
  private Map<String, Object> extensions = Map.of("datacontenttype", "application/json");
  private long nextPosition;
  private long millis;

  /** Where a chunk is in the log. None of its events has a lower position. */
  public record Head(String instance, long position, Instant received) {}

  private Chunk(Head head) {
    Arrays.fill(texts, "");
    // An ID often begins with its instance's.
    texts[1] = head.instance;
    nextPosition = head.position;
    millis = head.received.toEpochMilli();
  }

  /** How many of the first events go into one chunk: at least one. */
  public static int fitting(List<LoggedEvent> events) {
    int count = 0;
    for (long bytes = 0; count < events.size() && bytes < MOST_BYTES; count++) {
      bytes += events.get(count).weight() - LoggedEvent.LEAST_WEIGHT + 64;
    }
    return count;
  }

  /** Takes events by rising position. Their process and subject are those of the instance. */
  public static byte[] write(Head head, List<LoggedEvent> events) {
    StateWriter out = new StateWriter();
    out.number(FORMAT);
    out.number(events.size());
    Chunk chunk = new Chunk(head);
    events.forEach(event -> chunk.write(event, out));
    return out.toBytes();
  }

  private void write(LoggedEvent logged, StateWriter out) {
    Event event = logged.event();
    Instant time = logged.time();
    Long sequence = event.instanceSeq();
    int bits =
        (event.extensions().equals(extensions) ? 0 : OTHER_EXTENSIONS)
            | (sequence == null ? 0 : NUMBERED)
            | (event.ends() ? ENDS : 0)
            | (logged.position() == nextPosition ? 0 : AFTER_GAP)
            | (time.get(ChronoField.NANO_OF_SECOND) % NANOS_A_MILLI == 0 ? 0 : FINE_TIME);
    for (int i = 0; i < texts.length; i++) {
      bits |= TEXTS.get(i).apply(event) == null ? 0 : 1 << i;
    }
    out.number(bits ^ USUAL_BITS);
    for (int i = 0; i < texts.length; i++) {
      if ((bits & 1 << i) != 0) {
        String text = requireNonNull(TEXTS.get(i).apply(event));
        int shared = Strings.commonPrefix(texts[i], text).length();
        out.number(shared);
        out.text(text.substring(shared));
        texts[i] = text;
      }
    }
    out.number(time.toEpochMilli() - millis);
    millis = time.toEpochMilli();
    writeIf(bits & FINE_TIME, time.get(ChronoField.NANO_OF_SECOND) % NANOS_A_MILLI, out);
    writeIf(bits & NUMBERED, requireNonNullElse(sequence, 0L), out);
    writeIf(bits & AFTER_GAP, logged.position() - nextPosition, out);
    nextPosition = logged.position() + 1;
    if ((bits & OTHER_EXTENSIONS) != 0) {
      extensions = event.extensions();
      writeExtensions(out);
    }
  }

  private static void writeIf(int bit, long number, StateWriter out) {
    if (bit != 0) {
      out.number(number);
    }
  }

  private void writeExtensions(StateWriter out) {
    out.number(extensions.size());
    extensions.forEach(
        (name, value) -> {
          out.text(name);
          out.number(value instanceof Integer ? 1 : value instanceof Boolean ? 2 : 0);
          out.text(value.toString());
        });
  }

  /** Visits the events, each with its process, subject and time. */
  public static void read(String process, Head head, byte[] bytes, Consumer<LoggedEvent> visitor) {
    StateReader in = new StateReader(bytes);
    in.expectFormat(FORMAT, "a chunk of events");
    Chunk chunk = new Chunk(head);
    for (int left = in.count(); left > 0; left--) {
      visitor.accept(chunk.read(process, head, in));
    }
  }

  private LoggedEvent read(String process, Head head, StateReader in) {
    int bits = in.count() ^ USUAL_BITS;
    for (int i = 0; i < texts.length; i++) {
      if ((bits & 1 << i) != 0) {
        texts[i] = texts[i].substring(0, in.count()).concat(in.text());
      }
    }
    millis += in.number();
    Instant time =
        Instant.ofEpochMilli(millis).plusNanos((bits & FINE_TIME) == 0 ? 0 : in.number());
    Long sequence = (bits & NUMBERED) == 0 ? null : in.number();
    long position = nextPosition + ((bits & AFTER_GAP) == 0 ? 0 : in.number());
    nextPosition = position + 1;
    if ((bits & OTHER_EXTENSIONS) != 0) {
      extensions = readExtensions(in);
    }
    Event event =
        new Event(
            texts[0],
            texts[1],
            texts[2],
            process,
            head.instance,
            time,
            sequence,
            text(4, bits),
            text(5, bits),
            text(6, bits),
            text(7, bits),
            (bits & ENDS) != 0,
            null,
            extensions,
            text(3, bits));
    return new LoggedEvent(position, head.received, event);
  }

  private @Nullable String text(int index, int bits) {
    return (bits & 1 << index) == 0 ? null : texts[index];
  }

  private static Map<String, Object> readExtensions(StateReader in) {
    Map<String, Object> read = new HashMap<>();
    for (int left = in.count(); left > 0; left--) {
      read.put(
          in.text(),
          switch (in.count()) {
            case 1 -> Integer.valueOf(in.text());
            case 2 -> Boolean.valueOf(in.text());
            default -> in.text();
          });
    }
    return Map.copyOf(read);
  }
}
