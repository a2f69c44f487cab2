package dev.procession.engine.chain.folder;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.WARNING;

import dev.procession.api.chain.Setup;
import java.lang.System.Logger;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The thread that polls a folder. A {@code WatchService} would miss what other machines write to a
 * shared folder. Any thread may call it.
 */
final class Poller {
  static final Logger LOG = System.getLogger("dev.procession.chains");
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(5);

  private final Setup setup;
  private final long pauseMillis;
  private volatile boolean stopped;
  private volatile @Nullable Thread thread;

  interface Poll {
    void run() throws InterruptedException;
  }

  Poller(Setup setup) {
    this.setup = setup;
    pauseMillis = setup.settings().number("pollMillis", 500);
    if (pauseMillis < 1) {
      throw new IllegalArgumentException(
          "Expected 'pollMillis' to be at least 1, but found " + pauseMillis);
    }
  }

  void start(Poll poll) {
    Thread made = setup.threads().newThread(() -> repeat(poll));
    thread = made;
    made.start();
  }

  private void repeat(Poll poll) {
    try {
      while (!stopped) {
        try {
          poll.run();
        } catch (RuntimeException | OutOfMemoryError e) {
          LOG.log(ERROR, setup.chain() + ": a look at the folder failed", e);
        }
        checkRunning();
        Thread.sleep(pauseMillis);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean isStopped() {
    return stopped;
  }

  /** Comes before each wait, since a codec or the host may have swallowed the interrupt. */
  void checkRunning() throws InterruptedException {
    if (stopped) {
      throw new InterruptedException();
    }
  }

  void stop() throws InterruptedException {
    stopped = true;
    Thread running = thread;
    if (running != null && !running.equals(Thread.currentThread())) {
      running.interrupt();
      running.join(STOP_TIMEOUT.toMillis());
      if (running.isAlive()) {
        LOG.log(WARNING, setup.chain() + ": the folder's thread is still busy after its shutdown");
      }
    }
  }
}
