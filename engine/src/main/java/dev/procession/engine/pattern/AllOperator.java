package dev.procession.engine.pattern;

import org.jspecify.annotations.Nullable;

/** {@code all X}. */
final class AllOperator<E> extends PatternOperator<E> {
  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    activate(0, bound);
    complete(events, false);
  }

  @Override
  void failed(Activation<E> child) {
    activate(0, bound);
  }
}
