package dev.procession.engine.pattern;

import org.jspecify.annotations.Nullable;

/** {@code X -> Y}. */
final class FollowedByOperator<E> extends PatternOperator<E> {
  @Override
  void start() {
    activate(0, bound);
  }

  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    if (isFirstOperand(child)) {
      activate(1, events);
    } else {
      complete(events, first == null);
    }
  }

  @Override
  void failed(Activation<E> child) {
    if (first == null) {
      fail();
    }
  }
}
