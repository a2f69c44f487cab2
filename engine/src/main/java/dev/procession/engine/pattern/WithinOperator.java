package dev.procession.engine.pattern;

import org.jspecify.annotations.Nullable;

/** {@code X within(t)}. Its operands are X and a timer. */
final class WithinOperator<E> extends PatternOperator<E> {
  @Override
  boolean holds() {
    return childHolds(0);
  }

  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    if (isFirstOperand(child)) {
      complete(events, !child.live);
    } else {
      fail();
    }
  }
}
