package dev.procession.engine.pattern;

/** Completes at once if its operand is true from the start, as {@code not X} is on its own. */
final class AtOnceOperator<E> extends PatternOperator<E> {
  @Override
  void start() {
    super.start();
    listener.owner.defer(this);
  }

  @Override
  void runDeferred() {
    if (childHolds(0)) {
      complete(bound, true);
    }
  }
}
