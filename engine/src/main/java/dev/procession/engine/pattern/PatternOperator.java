package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An activation with others below it. Only those that are live stay in its list. */
abstract class PatternOperator<E> extends Activation<E> {
  @Nullable Activation<E> first;
  private @Nullable Activation<E> last;

  /**
   * A child has completed. If that was its last time, it is no longer live. By default this
   * completes too, and ends with the child.
   */
  void completed(Activation<E> child, @Nullable Object[] events) {
    complete(events, !child.live);
  }

  /** A child has stopped without completing just now. By default this fails too. */
  void failed(Activation<E> child) {
    fail();
  }

  /** Does what was put off with {@link Listeners#defer}. */
  void runDeferred() {}

  @Override
  void start() {
    for (int i = 0; i < node.operands.size(); i++) {
      activate(i, bound);
    }
  }

  final void activate(int operand, @Nullable Object[] events) {
    Activation<E> child = attach(listener, this, node.operands.get(operand), events);
    listener.checkSize();
    child.start();
  }

  final boolean isFirstOperand(Activation<E> child) {
    return child.node == node.operands.get(0);
  }

  /** The live copy of an operand, for operators that have at most one of each. */
  final @Nullable Activation<E> child(int operand) {
    PatternNode<E> wanted = node.operands.get(operand);
    Activation<E> child = first;
    while (child != null && child.node != wanted) {
      child = child.next;
    }
    return child;
  }

  final boolean childHolds(int operand) {
    Activation<E> child = child(operand);
    return child != null && child.holds();
  }

  final void link(Activation<E> child) {
    child.previous = last;
    if (last == null) {
      first = child;
    } else {
      last.next = child;
    }
    last = child;
  }

  final void unlink(Activation<E> child) {
    if (child.previous == null) {
      first = child.next;
    } else {
      child.previous.next = child.next;
    }
    if (child.next == null) {
      last = child.previous;
    } else {
      child.next.previous = child.previous;
    }
    child.previous = null;
    child.next = null;
  }

  @Override
  void forEachHeld(Consumer<@Nullable Object[]> to) {
    for (Activation<E> child = first; child != null; child = child.next) {
      child.forEachHeld(to);
    }
  }

  @Override
  void release() {
    while (first != null) {
      first.stop();
    }
  }

  @Override
  void write(StateWriter out, Storage.Saving<E> storage) {
    for (Activation<E> child = first; child != null; child = child.next) {
      out.number(node.operands.indexOf(child.node));
      writeBound(out, storage, child.bound);
      child.write(out, storage);
    }
    out.number(-1);
  }

  @Override
  void read(StateReader in, Storage.Loading<E> storage) {
    for (int operand = in.count(); operand >= 0; operand = in.count()) {
      attach(listener, this, node.operands.get(operand), readBound(in, storage)).read(in, storage);
    }
  }
}
