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
import java.util.function.Consumer;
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
  private volatile @Nullable Long busySince;
  private volatile @Nullable Failing failing;

  /**
   * Steps that have failed in a row.
   *
   * @param since by {@link System#nanoTime}
   */
  public record Failing(Throwable cause, long since) {}

  /**
   * Makes a loop that is not running yet.
   *
   * @param step returns how long to rest before the next
   */
  public Loop(String name, Supplier<Duration> step) {
    this.name = name;
    this.step = step;
  }

  /**
   * Does something for each item, so that the trouble of one holds up no other. Then it throws
   * that.
   */
  public static <T> void forEach(Iterable<T> items, Consumer<T> action) {
    RuntimeException failure = null;
    for (T item : items) {
      try {
        action.accept(item);
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  public void start(ThreadFactory threads) {
    Thread started = threads.newThread(this::run);
    started.setName("procession-" + name);
    thread = started;
    started.start();
  }

  public String name() {
    return name;
  }

  /** When the step under way began, by {@link System#nanoTime}; null while it rests. */
  public @Nullable Long busySince() {
    return busySince;
  }

  /** Null if its last step worked. */
  public @Nullable Failing failing() {
    return failing;
  }

  /** Where its thread is, in a form for the log. */
  public Throwable place() {
    Throwable place = new Throwable("It is here");
    Thread running = thread;
    place.setStackTrace(running == null ? new StackTraceElement[0] : running.getStackTrace());
    return place;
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
    while (!stopping) {
      Duration rest = RETRY;
      Failing before = failing;
      long begun = System.nanoTime();
      busySince = begun;
      try {
        rest = step.get();
        if (before != null) {
          LOG.log(INFO, "Resumed: " + name);
        }
        failing = null;
      } catch (RuntimeException | Error e) {
        if (before == null && !stopping) {
          report(e);
        }
        failing = new Failing(e, before == null ? begun : before.since);
      }
      busySince = null;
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
