package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code X xor Y}. It decides only when both sides have seen the event. */
final class XorOperator<E> extends PatternOperator<E> {
  private final List<@Nullable Object[]> undecided = new ArrayList<>();
  private boolean leftCompleted;
  private boolean rightCompleted;

  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    if (isFirstOperand(child)) {
      leftCompleted = true;
    } else {
      rightCompleted = true;
    }
    if (leftCompleted && rightCompleted) {
      fail();
      return;
    }
    if (undecided.isEmpty()) {
      listener.owner.defer(this);
    }
    undecided.add(events);
  }

  @Override
  void runDeferred() {
    boolean last = isExhausted();
    for (int i = 0; i < undecided.size() && live; i++) {
      complete(undecided.get(i), last && i == undecided.size() - 1);
    }
    undecided.clear();
  }

  @Override
  void failed(Activation<E> child) {
    if (undecided.isEmpty() && isExhausted()) {
      fail();
    }
  }

  private boolean isExhausted() {
    return (rightCompleted || child(0) == null) && (leftCompleted || child(1) == null);
  }

  @Override
  void write(StateWriter out, Storage.Saving<E> storage) {
    super.write(out, storage);
    out.flag(leftCompleted);
    out.flag(rightCompleted);
  }

  @Override
  void read(StateReader in, Storage.Loading<E> storage) {
    super.read(in, storage);
    leftCompleted = in.flag();
    rightCompleted = in.flag();
  }
}
