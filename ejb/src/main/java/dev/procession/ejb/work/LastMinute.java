package dev.procession.ejb.work;

import dev.procession.engine.instance.Work;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/** Adds up rounds by the second, and forgets those older than a minute. Any thread may call it. */
final class LastMinute {
  private static final int SECONDS = 60;

  private final NavigableMap<Long, WorkCounts> bySecond = new TreeMap<>();

  void add(List<Work> round) {
    IntSummaryStatistics batches =
        round.stream()
            .mapToInt(work -> work.events().size())
            .filter(n -> n > 0)
            .summaryStatistics();
    if (batches.getCount() > 0) {
      add(new WorkCounts(batches.getSum(), batches.getCount(), 1, batches.getMax()));
    }
  }

  private synchronized void add(WorkCounts pace) {
    bySecond.merge(turn(), pace, WorkCounts::plus);
  }

  synchronized WorkCounts sum() {
    turn();
    return bySecond.values().stream().reduce(WorkCounts.NONE, WorkCounts::plus);
  }

  /** Returns the present second. */
  private long turn() {
    long second = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime());
    bySecond.headMap(second - SECONDS, true).clear();
    return second;
  }
}
