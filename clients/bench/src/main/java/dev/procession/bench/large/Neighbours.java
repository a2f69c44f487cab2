package dev.procession.bench.large;

import dev.procession.bench.rig.Numbered;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import java.util.DoubleSummaryStatistics;
import java.util.concurrent.CompletableFuture;

/**
 * Shows whether a large instance holds up others. Until it is stopped, sends a new instance one
 * event through the same queue, waits until the API shows it, and goes on to the next.
 */
final class Neighbours implements AutoCloseable {
  private final CompletableFuture<DoubleSummaryStatistics> seconds;
  private volatile boolean stopping;

  Neighbours(Rig rig, String name) {
    seconds = CompletableFuture.supplyAsync(() -> run(rig, name), task -> new Thread(task).start());
  }

  /** Returns the seconds that each instance took to show. */
  DoubleSummaryStatistics stop() {
    stopping = true;
    return seconds.join();
  }

  @Override
  public void close() {
    stop();
  }

  private DoubleSummaryStatistics run(Rig rig, String name) {
    DoubleSummaryStatistics times = new DoubleSummaryStatistics();
    try (Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      do {
        String id = "beside-" + name + "-" + times.getCount();
        long begun = System.nanoTime();
        producer.send(Numbered.event(id, 1), id);
        producer.commit();
        Rig.await(id, () -> !LargeInstance.instance(rig, id).isMissingNode());
        times.accept((System.nanoTime() - begun) / 1e9);
      } while (!stopping);
    }
    return times;
  }
}
