package dev.procession.ejb.node;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.ejb.store.UnavailableException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Repeats a step on a thread of its own. A step that fails is tried again, and logged once until it
 * works. Any thread may call it.
 */
public final class Loop {
  /** How long to wait before trying again after an outage. */
  public static final Duration RETRY = Duration.ofMillis(250);

  private static final System.Logger LOG = System.getLogger(Loop.class.getName());
  private static final Duration STOP_TIME = Duration.ofSeconds(20);

  private final String name;
  private final Supplier<Duration> step;
  private final Semaphore wakeUps = new Semaphore(0);
  private volatile @Nullable Thread thread;
  private volatile boolean stopping;

  /**
   * Makes a loop that is not running yet.
   *
   * @param step returns how long to rest before the next
   */
  public Loop(String name, Supplier<Duration> step) {
    this.name = name;
    this.step = step;
  }

  public void start(ThreadFactory threads) {
    Thread started = threads.newThread(this::run);
    started.setName("procession-" + name);
    thread = started;
    started.start();
  }

  /** Cuts the present or the next rest short. */
  public void wakeUp() {
    wakeUps.release();
  }

  /** Lets the step under way finish, and waits for that. */
  public void stop() {
    stopping = true;
    wakeUp();
    Thread running = thread;
    if (running != null) {
      Uninterruptibles.joinUninterruptibly(running, STOP_TIME);
    }
  }

  private void run() {
    boolean failing = false;
    while (!stopping) {
      Duration rest = RETRY;
      try {
        rest = step.get();
        if (failing) {
          LOG.log(INFO, "Resumed: " + name);
        }
        failing = false;
      } catch (RuntimeException | VirtualMachineError e) {
        if (!failing && !stopping) {
          report(e);
        }
        failing = true;
      }
      if (!rest(rest)) {
        return;
      }
    }
  }

  private void report(Throwable failure) {
    if (failure instanceof UnavailableException) {
      String cause = Throwables.getRootCause(failure).getMessage();
      LOG.log(WARNING, "Paused: %s. %s (%s)".formatted(name, failure.getMessage(), cause));
    } else {
      LOG.log(ERROR, "Failed, and will be tried again: " + name, failure);
    }
  }

  private boolean rest(Duration time) {
    try {
      if (wakeUps.tryAcquire(time.toNanos(), TimeUnit.NANOSECONDS)) {
        wakeUps.drainPermits();
      }
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
