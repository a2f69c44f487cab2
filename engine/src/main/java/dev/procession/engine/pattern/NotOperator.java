package dev.procession.engine.pattern;

import org.jspecify.annotations.Nullable;

/** {@code not X}. */
final class NotOperator<E> extends PatternOperator<E> {
  @Override
  boolean holds() {
    return true;
  }

  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    fail();
  }

  @Override
  void failed(Activation<E> child) {
    // The operand can no longer complete, so this holds for good.
  }
}
