package dev.procession.engine.fact;

import dev.procession.engine.conformance.DiagramPath;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.Trace;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instance, as the facts hold it.
 *
 * @param instance its stored state, which gives its status, times, values and shares
 * @param fields the last value of each field of its events
 * @param lastActivity empty while it has no event
 * @param lastResource empty while no event has named one
 * @param situation what its forecast is made from; null unless it runs
 * @param stretches its way through the map, from the checkpoint that it was read from
 * @param onDiagram its whole way through its diagram
 * @param continues whether it was read from a checkpoint, so that its sealed stretches stay
 * @param checkpoint where the next reading of a large instance goes on
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Fact(
    Instance instance,
    Map<String, FieldValue> fields,
    String lastActivity,
    String lastResource,
    @Nullable Situation situation,
    List<Stretch> stretches,
    DiagramPath onDiagram,
    boolean continues,
    byte @Nullable [] checkpoint) {
  /**
   * Some consecutive events of the instance. An ordinary instance has one stretch.
   *
   * @param offset how many events come before it
   * @param sealed whether it stays as it is when the instance has more events
   * @param stepShares of the KPIs over steps
   */
  public record Stretch(
      long offset,
      boolean sealed,
      Trace events,
      Trace steps,
      Set<String> resources,
      List<Share> stepShares) {
    /** Whether every event is a step. */
    public boolean hasOneView() {
      return events.equals(steps);
    }
  }

  /** About how many bytes of heap it holds. */
  public long weight() {
    long weight = 2000 + 100L * onDiagram.trace().counted().size();
    for (FieldValue field : fields.values()) {
      weight += 150 + field.text().length();
    }
    for (Stretch stretch : stretches) {
      weight += 200L * (stretch.events().timed().size() + stretch.stepShares().size());
    }
    return weight;
  }
}
