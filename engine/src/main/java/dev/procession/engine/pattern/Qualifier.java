package dev.procession.engine.pattern;

import org.jspecify.annotations.Nullable;

/** A condition on one field of an event. Null and NaN, on either side, meet none. */
public sealed interface Qualifier<E> {
  /** Compares by {@code equals}, except that decimals ignore their scale and zeros their sign. */
  record Equal<E>(int field, Operand<E> value) implements Qualifier<E> {}

  /**
   * Compares by {@link PatternHost#compare}. An end without an operand is open, as in {@code f >
   * 5}.
   */
  record Range<E>(
      int field,
      @Nullable Operand<E> low,
      boolean lowIncluded,
      @Nullable Operand<E> high,
      boolean highIncluded)
      implements Qualifier<E> {}
}
