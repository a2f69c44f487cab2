package dev.procession.engine.monitor;

import com.google.common.math.LongMath;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Meter;
import org.jspecify.annotations.Nullable;

/**
 * What one monitor instance may do for one input. The instances that it spawns meanwhile share
 * these counts, so that spawning is no way round the limits.
 */
final class WorkLimit extends Meter {
  /** The most outputs, timers caught up with, and partial matches of one listener. */
  static final int MAX_COUNT = 1_000_000;

  /** The most that an instance's outputs may weigh, and a monitor's state in one context. */
  static final int MAX_MEBIBYTES = 256;

  static final long MAX_BYTES = (long) MAX_MEBIBYTES << 20;

  /** How long a chain of sends and spawns may be, from context to context. */
  static final int MAX_HOPS = 100_000;

  final long inputNumber;
  private final MonitorInContext inContext;
  private int outputs;
  private long outputBytes;
  private int timers;
  private long clock;
  private @Nullable WorkLimit forEnding;

  WorkLimit(MonitorInContext inContext) {
    this.inContext = inContext;
    inputNumber = inContext.context.inputNumber;
    clock = inContext.context.now;
  }

  /**
   * Gives a step back for each microsecond that the clock has moved, so that the timers of a long
   * outage do not end a monitor that keeps up with ease.
   */
  void followClock() {
    long now = inContext.context.now;
    refund(LongMath.saturatedSubtract(now, clock));
    clock = now;
  }

  /** A separate limit, so that {@code ondie} can run when this one is used up. */
  WorkLimit forEnding() {
    if (forEnding == null) {
      forEnding = new WorkLimit(inContext);
    }
    return forEnding;
  }

  @Override
  public void allocate(long bytes) {
    super.allocate(bytes);
    inContext.grow(bytes);
  }

  /** Counts something that is routed, sent, spawned or written. */
  void countOutput(long bytes) {
    outputBytes += bytes;
    if (++outputs > MAX_COUNT) {
      throw EvaluationException.limit(MAX_COUNT, "routes, sends, spawns and lines for one event");
    } else if (outputBytes > MAX_BYTES) {
      throw EvaluationException.limit(
          MAX_MEBIBYTES, "MiB routed, sent, spawned and written for one event");
    }
  }

  /** Counts a timer that is due already when it is set. */
  void countTimer() {
    if (++timers > MAX_COUNT) {
      throw EvaluationException.limit(MAX_COUNT, "timers to catch up with at once");
    }
  }
}
