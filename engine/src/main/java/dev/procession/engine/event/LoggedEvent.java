package dev.procession.engine.event;

import dev.procession.api.Event;
import java.time.Instant;

/**
 * An event in the log.
 *
 * @param position its place in the order of arrival
 */
public record LoggedEvent(long position, Instant received, Event event) {
  static final long LEAST_WEIGHT = 500;

  /** When it happened or, where the event does not say, when it was received. */
  public Instant time() {
    Instant time = event.time();
    return time == null ? received : time;
  }

  /** About how many bytes of heap it holds. */
  public long weight() {
    String data = event.data();
    long weight = LEAST_WEIGHT + (data == null ? 0 : data.length());
    for (Object value : event.extensions().values()) {
      weight += 50 + (value instanceof String text ? text.length() : 0);
    }
    return weight;
  }
}
