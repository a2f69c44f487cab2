package dev.procession.engine.pattern;

/** An activation that an event or the clock completes. */
abstract class Leaf<E> extends Activation<E> {
  /** Completes this, which was found by an event or has fallen due. */
  abstract void reached();

  /** The order in which to handle the activations that one event or instant reaches. */
  static int compare(Activation<?> one, Activation<?> other) {
    if (one.listener != other.listener) {
      return Long.compare(one.listener.id(), other.listener.id());
    }
    return one.node.level != other.node.level
        ? Integer.compare(other.node.level, one.node.level)
        : Long.compare(one.order, other.order);
  }
}
