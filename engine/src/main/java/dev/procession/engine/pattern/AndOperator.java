package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code X and Y}. It fails when either side does. A side's completions are kept only while the
 * other side may still complete.
 */
final class AndOperator<E> extends PatternOperator<E> {
  private List<@Nullable Object[]> left = List.of();
  private List<@Nullable Object[]> right = List.of();

  @Override
  boolean holds() {
    return childHolds(0) && childHolds(1);
  }

  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    int side = isFirstOperand(child) ? 0 : 1;
    int other = 1 - side;
    List<@Nullable Object[]> partners = kept(other);
    boolean alone = partners.isEmpty() && childHolds(other);
    if (!alone && mayComplete(other)) {
      keep(side, events);
    }
    if (!child.live) {
      forget(other);
    }
    boolean last = isExhausted();
    if (alone) {
      complete(events, last);
    } else if (partners.isEmpty() && last) {
      fail();
    }
    for (int i = 0; i < partners.size() && live; i++) {
      listener.step();
      complete(child.node.merge(events, partners.get(i)), last && i == partners.size() - 1);
    }
  }

  /** Whether no further completion of either side could find a partner. */
  private boolean isExhausted() {
    return !(mayComplete(0) && mayPartner(1)) && !(mayComplete(1) && mayPartner(0));
  }

  private boolean mayComplete(int side) {
    return !node.operands.get(side).onlyHolds && child(side) != null;
  }

  private boolean mayPartner(int side) {
    return child(side) != null || !kept(side).isEmpty();
  }

  private List<@Nullable Object[]> kept(int side) {
    return side == 0 ? left : right;
  }

  private void keep(int side, @Nullable Object[] events) {
    if (kept(side).isEmpty()) {
      replace(side, new ArrayList<>(1));
    }
    kept(side).add(events);
    listener.size++;
    listener.checkSize();
  }

  private void forget(int side) {
    if (!kept(side).isEmpty()) {
      listener.size -= kept(side).size();
      replace(side, List.of());
    }
  }

  private void replace(int side, List<@Nullable Object[]> completions) {
    if (side == 0) {
      left = completions;
    } else {
      right = completions;
    }
  }

  @Override
  void forEachHeld(Consumer<@Nullable Object[]> to) {
    super.forEachHeld(to);
    left.forEach(to);
    right.forEach(to);
  }

  @Override
  void release() {
    super.release();
    forget(0);
    forget(1);
  }

  @Override
  void write(StateWriter out, Storage.Saving<E> storage) {
    super.write(out, storage);
    for (int side = 0; side < 2; side++) {
      out.number(kept(side).size());
      for (@Nullable Object[] events : kept(side)) {
        writeBound(out, storage, events);
      }
    }
  }

  @Override
  void read(StateReader in, Storage.Loading<E> storage) {
    super.read(in, storage);
    for (int side = 0; side < 2; side++) {
      for (int count = in.count(); count > 0; count--) {
        keep(side, readBound(in, storage));
      }
    }
  }
}
