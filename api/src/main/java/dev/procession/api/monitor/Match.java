package dev.procession.api.monitor;

import java.util.Map;

/**
 * A firing of a Java monitor's listener.
 *
 * @param name the name that was given to {@link MonitorHost#on}
 * @param listener the number that {@link MonitorHost#on} returned
 * @param events the matched events, by the names that {@code as} gave them
 */
public record Match(String name, long listener, Map<String, MonitorEvent> events) {
  /** The event that was matched under a name. */
  public MonitorEvent event(String as) {
    MonitorEvent event = events.get(as);
    if (event == null) {
      throw new IllegalArgumentException(
          "Expected one of " + events.keySet() + ", but found " + as);
    }
    return event;
  }
}
