package dev.procession.ejb.work;

import com.google.common.collect.Comparators;
import dev.procession.ejb.node.Clock;
import dev.procession.engine.instance.Work;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.prometheus.metrics.model.snapshots.Unit;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;

/**
 * What this node has done since it started. It is told of batches, never of single events. Any
 * thread may call it.
 */
@Singleton
public class Meters {
  private static final double[] EVENTS = {
    1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000
  };
  private static final double[] SECONDS = {
    0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800
  };

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter stored =
      counter("events_stored", "Events that this node made durable, duplicates included.");
  private final Counter applied =
      counter("events_applied", "Events of instances whose work request this node committed.");
  private final Histogram intakeBatches =
      histogram("intake_batch_events", "Events stored in one transaction.", EVENTS);
  private final Histogram workRequests =
      histogram("work_request_events", "Events in one instance's work request.", EVENTS);
  private final Histogram commits =
      histogram("commit_events", "Events applied in one group commit.", EVENTS);
  private final Histogram commitTimes =
      histogram("commit_seconds", "How long a group commit with events took.", SECONDS);
  private final Histogram latencies =
      histogram(
          "latency_seconds",
          "From the sending of a group commit's oldest event to its end.",
          SECONDS);

  private final Clock clock;
  private final NavigableMap<Long, WorkCounts> bySecond = new TreeMap<>();

  @Inject
  Meters(Clock clock) {
    this.clock = clock;
    JvmMemoryMetrics.builder().register(registry);
    JvmGarbageCollectorMetrics.builder().register(registry);
  }

  /** Notes a committed transaction of the intake. */
  public void stored(int events) {
    if (events > 0) {
      stored.inc(events);
      intakeBatches.observe(events);
    }
  }

  /**
   * Notes a group commit.
   *
   * @param failed the instances whose work stays pending
   * @param begun by {@link Clock#nanos}
   */
  public void committed(List<Work> works, Set<String> failed, long begun) {
    IntSummaryStatistics batches = new IntSummaryStatistics();
    Instant sent = Instant.MAX;
    for (Work work : works) {
      if (!work.events().isEmpty() && !failed.contains(work.instance())) {
        workRequests.observe(work.events().size());
        batches.accept(work.events().size());
        sent = Comparators.min(sent, work.sent());
      }
    }
    long events = batches.getSum();
    if (events > 0) {
      addToLastMinute(new WorkCounts(events, batches.getCount(), 1, batches.getMax()));
      applied.inc(events);
      commits.observe((double) events);
      commitTimes.observe(Unit.nanosToSeconds(clock.nanos() - begun));
      latencies.observe(secondsBetween(sent, clock.instant()));
    }
  }

  /** The sum of the group commits of the last minute. */
  public synchronized WorkCounts lastMinute() {
    addToLastMinute(WorkCounts.NONE);
    return bySecond.values().stream().reduce(WorkCounts.NONE, WorkCounts::plus);
  }

  private synchronized void addToLastMinute(WorkCounts counts) {
    long second = TimeUnit.NANOSECONDS.toSeconds(clock.nanos());
    bySecond.headMap(second - 60, true).clear();
    bySecond.merge(second, counts, WorkCounts::plus);
  }

  public MetricSnapshots read() {
    return registry.scrape();
  }

  /** Never below zero, though a producer's clock may be ahead. */
  public static double secondsBetween(Instant earlier, Instant later) {
    return Unit.millisToSeconds(Math.max(0, Duration.between(earlier, later).toMillis()));
  }

  private Counter counter(String name, String help) {
    return Counter.builder()
        .name("procession_node_" + name)
        .help(help)
        .withoutExemplars()
        .register(registry);
  }

  private Histogram histogram(String name, String help, double[] bounds) {
    return Histogram.builder()
        .name("procession_node_" + name)
        .help(help)
        .classicOnly()
        .classicUpperBounds(bounds)
        .withoutExemplars()
        .register(registry);
  }
}
