package dev.procession.bench.throughput;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Sends orders on a fixed schedule, and times each from when its first event was due until the KPI
 * API counts it. So a sender that falls behind, and the pauses between reads, count too.
 */
final class Latency {
  private static final Duration LENGTH = Duration.ofSeconds(20);
  private static final Duration PAUSE = Duration.ofMillis(10);

  private final Rig rig;
  private final double perSecond;

  /** When each order was due, in nanoseconds. */
  private final List<Long> placed = new ArrayList<>();

  private long sent;

  Latency(Rig rig, double perSecond) {
    this.rig = rig;
    this.perSecond = perSecond;
  }

  /** Each order's milliseconds. */
  double[] measure(Drains drains) {
    int events = (int) (perSecond * LENGTH.toSeconds()) / Orders.EVENTS_EACH * Orders.EVENTS_EACH;
    Orders orders = drains.orders(events, Orders.Shape.PLAIN);
    long before = counted();
    CompletableFuture<long[]> shown =
        CompletableFuture.supplyAsync(
            () -> watch(before, orders.orders()), work -> new Thread(work).start());
    send(orders);
    long[] times = shown.join();
    rig.awaitApplied();
    Rig.expect("orders", before + orders.orders(), counted());
    return IntStream.range(0, times.length)
        .mapToDouble(n -> (times[n] - placed.get(n)) / 1e6)
        .toArray();
  }

  /** Commits whenever it has caught up with the schedule. */
  private void send(Orders orders) {
    try (Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      long begun = System.nanoTime();
      orders.forEach(
          (event, order) -> {
            long due = begun + (long) (sent++ * 1e9 / perSecond);
            if (due - System.nanoTime() > 0) {
              producer.commit();
              Uninterruptibles.sleepUninterruptibly(
                  Comparators.max(PAUSE, Duration.ofNanos(due - System.nanoTime())));
            }
            if (event.contains("\"Placed\"")) {
              placed.add(due);
            }
            producer.send(event, order);
          });
      producer.commit();
    }
  }

  /** When the count first reached each number. */
  private long[] watch(long before, int orders) {
    long[] times = new long[orders];
    long end = System.nanoTime() + Rig.TIMEOUT.toNanos();
    for (int seen = 0; seen < orders && end - System.nanoTime() > 0; ) {
      Uninterruptibles.sleepUninterruptibly(PAUSE.multipliedBy(2));
      int count = (int) Math.min(orders, counted() - before);
      Arrays.fill(times, seen, count, System.nanoTime());
      seen = count;
    }
    return times;
  }

  private long counted() {
    return rig.kpi(Drains.PROCESS, "orders").longValue();
  }
}
