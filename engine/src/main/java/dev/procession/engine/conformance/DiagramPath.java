package dev.procession.engine.conformance;

import dev.procession.engine.map.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One instance's way through its diagram.
 *
 * @param diagram null if it runs on none that is in force
 * @param conforms null where that is not known
 * @param count how many deviations it has; null where it could not be aligned
 * @param deviations in order. Without an alignment, only the steps of unknown activities.
 * @param trace of {@link DiagramMark}s
 */
public record DiagramPath(
    @Nullable Diagram diagram,
    @Nullable Boolean conforms,
    @Nullable Integer count,
    List<Deviation> deviations,
    Trace trace) {
  public static final DiagramPath UNCHECKED =
      new DiagramPath(null, null, null, List.of(), new Trace(List.of(), List.of(), List.of()));
}
