package dev.procession.engine.pattern;

/** {@code X or Y}. */
final class OrOperator<E> extends PatternOperator<E> {
  @Override
  boolean holds() {
    return childHolds(0) || childHolds(1);
  }

  @Override
  void failed(Activation<E> child) {
    if (first == null) {
      fail();
    }
  }
}
