package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sliding {@code X and Y within t}. A kept completion needs no timer: its age is checked. */
final class WindowOperator<E> extends PatternOperator<E> {
  private final Due<E> due;
  private final List<Kept> latest = new ArrayList<>();

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Kept(int operand, long until, @Nullable Object[] events) {}

  WindowOperator(Due<E> due) {
    this.due = due;
  }

  @Override
  void completed(Activation<E> child, @Nullable Object[] events) {
    int operand = node.operands.indexOf(child.node);
    long now = listener.owner.now;
    latest.removeIf(kept -> kept.operand == operand || kept.until <= now);
    if (latest.size() < node.operands.size() - 1) {
      latest.add(new Kept(operand, due.time(listener.environment(), bound, now), events));
      if (first == null) {
        fail();
      }
      return;
    }
    @Nullable Object[] merged = bound;
    for (Kept kept : latest) {
      merged = node.operands.get(kept.operand).merge(kept.events, merged);
    }
    complete(child.node.merge(events, merged), true);
  }

  @Override
  void forEachHeld(Consumer<@Nullable Object[]> to) {
    super.forEachHeld(to);
    latest.forEach(kept -> to.accept(kept.events));
  }

  @Override
  void write(StateWriter out, Storage.Saving<E> storage) {
    super.write(out, storage);
    out.number(latest.size());
    for (Kept kept : latest) {
      out.number(kept.operand);
      out.number(kept.until);
      writeBound(out, storage, kept.events);
    }
  }

  @Override
  void read(StateReader in, Storage.Loading<E> storage) {
    super.read(in, storage);
    for (int count = in.count(); count > 0; count--) {
      latest.add(new Kept(in.count(), in.number(), readBound(in, storage)));
    }
  }
}
