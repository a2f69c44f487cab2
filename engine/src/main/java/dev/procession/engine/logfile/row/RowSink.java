package dev.procession.engine.logfile.row;

import dev.procession.api.Event;
import dev.procession.engine.event.InvalidEventException;
import java.util.List;
import java.util.function.Supplier;

/** Takes what a log's rows give, in the order of the file. */
public interface RowSink {
  void event(Event event);

  /** A row that gives no event. Reading goes on. */
  void badRow(long line, String reason);

  /** Takes a row's events or, if making them throws {@link InvalidEventException}, a bad row. */
  default void row(long line, Supplier<List<Event>> makeEvents) {
    List<Event> events;
    try {
      events = makeEvents.get();
    } catch (InvalidEventException e) {
      badRow(line, e.reason());
      return;
    }
    events.forEach(this::event);
  }
}
