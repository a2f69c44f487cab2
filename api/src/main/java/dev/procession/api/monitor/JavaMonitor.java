package dev.procession.api.monitor;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;

/**
 * A monitor written in Java. An EPL file puts it in force, beside the event types that it uses:
 *
 * <pre>{@code
 * event Reading { string device; float value; }
 * @Java("com.example.Overheating") monitor Overheating {}
 * }</pre>
 *
 * <p>The class is public and has a public constructor without parameters. Each monitor instance is
 * one object, which one thread uses at a time. An exception from any method ends that instance.
 *
 * <p>After a restart an instance is restored from its last saved state and given the inputs since
 * then again. So it must be deterministic: it does no I/O, keeps nothing in static fields, and
 * takes the time and random numbers only from its {@link MonitorHost}.
 */
public interface JavaMonitor {
  /** Starts the first instance, in the main context. */
  void onLoad(MonitorHost host);

  /** One of the instance's listeners has fired. */
  void onMatch(MonitorHost host, Match match);

  /**
   * Starts a spawned instance, which has been restored from the state of the one that spawned it.
   */
  default void onSpawn(MonitorHost host, List<Object> arguments) {}

  /** The instance ends. */
  default void onDie(MonitorHost host) {}

  /** The monitor's last instance has ended. This runs on a copy of that instance. */
  default void onUnload(MonitorHost host) {}

  /** Writes all of the instance's state. Its listeners and subscriptions are saved for it. */
  void save(DataOutput out) throws IOException;

  /** Reads what {@link #save} wrote, into a new object. */
  void restore(DataInput in) throws IOException;
}
