package dev.procession.engine.pattern;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One operator, template or timer of a compiled pattern. */
final class PatternNode<E> {
  /** The level of the timer of a {@code within}: whatever comes exactly at a deadline is late. */
  static final int EXPIRY = Integer.MAX_VALUE;

  /**
   * How many {@code not}s and {@code xor}s lie above. Where one event or instant reaches several
   * nodes, the highest level goes first. So in {@code A() and not A()} the {@code not} fails before
   * the first A can complete.
   */
  final int level;

  final Supplier<Activation<E>> factory;
  final List<PatternNode<E>> operands;

  /** Whether this is made of {@code not}s alone, so that it may hold but never completes. */
  final boolean onlyHolds;

  private final int[] slots;

  PatternNode(
      int level,
      Supplier<Activation<E>> factory,
      List<PatternNode<E>> operands,
      boolean onlyHolds,
      int slot) {
    this.level = level;
    this.factory = factory;
    this.operands = operands;
    this.onlyHolds = onlyHolds;
    this.slots =
        slot != PatternTerm.NO_SLOT
            ? new int[] {slot}
            : operands.stream()
                .flatMapToInt(operand -> IntStream.of(operand.slots))
                .distinct()
                .toArray();
  }

  static <E> PatternNode<E> of(
      int level, Supplier<Activation<E>> factory, List<PatternNode<E>> operands) {
    return new PatternNode<>(level, factory, operands, false, PatternTerm.NO_SLOT);
  }

  /** Adds what a completion of this node has bound to the events of another. */
  @Nullable Object[] merge(@Nullable Object[] completion, @Nullable Object[] other) {
    if (slots.length == 0) {
      return other;
    }
    @Nullable Object[] merged = Arrays.copyOf(other, other.length);
    for (int slot : slots) {
      if (completion[slot] != null) {
        merged[slot] = completion[slot];
      }
    }
    return merged;
  }
}
