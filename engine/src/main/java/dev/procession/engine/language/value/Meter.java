package dev.procession.engine.language.value;

/**
 * Counts the work that EPL does, and stops it at a limit. It counts steps and never time, so that a
 * program meets the limit at the same point in every run. For one thread.
 */
public class Meter {
  public static final long MAX_STEPS = 50_000_000;
  public static final int MAX_STRING = 1 << 24;

  static final int SLOT_BYTES = 24;
  private static final int BYTES_A_STEP = 32;

  private long steps;

  /** Takes back steps that were counted. */
  protected final void refund(long count) {
    steps = Math.max(0, steps - count);
  }

  public final void spend(long count) {
    steps += count;
    if (steps > MAX_STEPS) {
      throw EvaluationException.limit(MAX_STEPS, "steps for one event");
    }
  }

  /** Counts the work of reading so many characters. */
  public final void scan(long characters) {
    spend(1 + characters / BYTES_A_STEP);
  }

  /** Counts memory that is about to be allocated. */
  public void allocate(long bytes) {
    scan(bytes);
  }

  public final void allocateSlots(long count) {
    allocate(SLOT_BYTES * (1 + Math.min(count, Integer.MAX_VALUE)));
  }

  public final void allocateString(long length) {
    if (length > MAX_STRING) {
      throw EvaluationException.limit(MAX_STRING, "characters in a string");
    }
    allocate(SLOT_BYTES + length);
  }
}
