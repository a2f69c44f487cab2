package dev.procession.engine.event;

import dev.procession.api.Event;
import org.jspecify.annotations.Nullable;

/** One element of a message: an event, or the reason why it is none. */
public record Decoded(
    String message,
    int from,
    int to,
    @Nullable String id,
    @Nullable Event parsed,
    @Nullable InvalidEventException problem) {

  /** A copy that saves memory by parsing its event again each time that it is asked. */
  Decoded withoutEvent() {
    return problem == null ? new Decoded(message, from, to, null, null, null) : this;
  }

  /** The event. Where it is not valid, this throws the {@link InvalidEventException}. */
  public Event event() {
    if (problem != null) {
      throw problem;
    }
    return parsed == null ? EventParser.message(text()).get(0).event() : parsed;
  }

  /**
   * If the event is invalid, throws an exception that names its place in the message and its ID.
   */
  void checkAt(int index) {
    if (problem != null) {
      throw id == null ? problem.at(index) : problem.at(index, id);
    }
  }

  /** The element as it was sent. */
  public String text() {
    return message.substring(from, to);
  }
}
