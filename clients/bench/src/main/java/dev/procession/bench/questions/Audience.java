package dev.procession.bench.questions;

import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.bench.rig.Footprint;
import dev.procession.bench.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Viewers of one page, each with a session of its own, while an order keeps changing. They poll at
 * evenly spread moments and, like a browser, skip a poll while the last is unanswered.
 */
record Audience(Rig rig, ChangingOrder order, String page, QuestionSizes sizes) {
  private static final Duration POLL = Duration.ofSeconds(2);

  /**
   * What some viewers cost, and what they got. A server that has no processor to spare looks cheap,
   * so the percent means little unless all polls were answered.
   *
   * @param percent of one core, for server and database
   * @param due the polls that began, or were skipped, in the time measured
   * @param older the answers that said that they lacked the latest events
   * @param millis the median time of a poll
   */
  public record Load(
      int viewers, double percent, long due, long answered, long older, double millis) {}

  private record Poll(long begun, long nanos, boolean current) {}

  Load watch(int viewers) {
    List<SignedInReader> readers =
        Stream.generate(() -> new SignedInReader(rig)).limit(viewers).toList();
    Queue<Poll> polls = new ConcurrentLinkedQueue<>();
    AtomicBoolean over = new AtomicBoolean();
    ExecutorService threads = Executors.newCachedThreadPool();
    List<Future<?>> tasks = new ArrayList<>();
    long first = System.nanoTime();
    long from = first + POLL.toNanos();
    double percent;
    try {
      tasks.add(threads.submit(() -> repeat(first, sizes.betweenChanges(), over, order::change)));
      for (int viewer = 0; viewer < viewers; viewer++) {
        SignedInReader reader = readers.get(viewer);
        long moment = first + POLL.toNanos() * (2 * viewer + 1) / (2L * viewers);
        tasks.add(threads.submit(() -> repeat(moment, POLL, over, () -> polls.add(poll(reader)))));
      }
      Uninterruptibles.sleepUninterruptibly(POLL);
      percent = new Footprint(rig.server()).processorPercent(sizes.watch());
    } finally {
      over.set(true);
      threads.shutdown();
    }
    tasks.forEach(Futures::getUnchecked);
    long to = from + sizes.watch().toNanos();
    List<Poll> timed = polls.stream().filter(it -> it.begun() >= from && it.begun() < to).toList();
    return new Load(
        viewers,
        percent,
        viewers * sizes.watch().toNanos() / POLL.toNanos(),
        timed.size(),
        timed.stream().filter(it -> !it.current()).count(),
        timed.isEmpty()
            ? 0
            : Quantiles.median().compute(timed.stream().map(Poll::nanos).toList()) / 1e6);
  }

  private Poll poll(SignedInReader reader) {
    long begun = System.nanoTime();
    boolean current = SignedInReader.isCurrent(reader.poll(page));
    return new Poll(begun, System.nanoTime() - begun, current);
  }

  /** Works at fixed moments, and skips those that pass meanwhile. */
  private static void repeat(long first, Duration every, AtomicBoolean over, Runnable work) {
    while (true) {
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofNanos(Math.floorMod(first - System.nanoTime(), every.toNanos())));
      if (over.get()) {
        return;
      }
      work.run();
    }
  }
}
