package dev.procession.engine.map;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch of one instance's way through the map, in one view. Unlike a tally, it keeps the order
 * of activities and each single time, which filters and medians need.
 *
 * @param counted each run of an activity, in order, and the starts, ends and places where it stands
 * @param timed each edge that was taken, and each activity whose run has a duration
 * @param seconds the wait or the duration of each of those
 */
public record Trace(List<Mark> counted, List<Mark> timed, List<BigDecimal> seconds) {
  Trace() {
    this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  void time(Mark mark, BigDecimal time) {
    timed.add(mark);
    seconds.add(time);
  }

  Trace copy() {
    return new Trace(new ArrayList<>(counted), new ArrayList<>(timed), new ArrayList<>(seconds));
  }
}
