package dev.procession.engine.conformance;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;

/**
 * All that {@code conforms} needs to know of an instance's steps so far. Immutable.
 *
 * @param diagram its index among those in force, or -1 if the instance runs on none of them
 * @param cancelled whether the engine has ended it before its time
 */
public record ConformanceState(int diagram, Reachable reachable, boolean cancelled) {
  static final ConformanceState UNCHECKED = new ConformanceState(-1, Reachable.UNKNOWN, false);

  public void write(StateWriter out) {
    out.number(diagram);
    reachable.write(out);
    out.flag(cancelled);
  }

  public static ConformanceState read(StateReader in) {
    return new ConformanceState(in.count(), Reachable.read(in), in.flag());
  }
}
