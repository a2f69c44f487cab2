package dev.procession.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Is told when a trigger or an EPL listener fires. The class must be public, with a public
 * constructor that has no parameters.
 *
 * <p>Each output gets a new object, which one thread calls: {@link #setArgs}, then {@link #update}.
 * An extra object is made at deployment and at every start, to check the class. Objects of one
 * class may run at the same time, so static state must be safe for threads. An exception is logged
 * and counted, and the call is not repeated.
 */
public interface CustomListener {
  /**
   * Hands over the settings.
   *
   * @param statementName the trigger's name, or the listener's {@code @Name}
   */
  void setArgs(String[] args, String statementName);

  /**
   * Hands over one output.
   *
   * @param newEvents each event's fields by name, with the classes of a {@link
   *     dev.procession.api.monitor.MonitorEvent}. Empty where no event took part in the firing.
   */
  void update(Map<String, @Nullable Object>[] newEvents);
}
