package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** A template that waits for an event, with the values that its qualifiers had on activation. */
final class Watch<E> extends Leaf<E> {
  private static final Object[] NO_RANGES = {};

  final Filter<E> filter;

  /** {@code all T()} stays in the index, where a fresh copy would only take its place. */
  private final boolean repeats;

  /** The values of the equalities. Null if any qualifier's value is absent, so nothing matches. */
  @Nullable Object key;

  /** The low and the high end of each range; null where it is open. */
  private @Nullable Object[] ends = NO_RANGES;

  /** The event that found this, until {@link #reached} takes it. */
  @Nullable Object event;

  WatchIndex.@Nullable Shape<E> shape;
  @Nullable Watch<E> previousOfKey;
  @Nullable Watch<E> nextOfKey;

  Watch(Filter<E> filter, boolean repeats) {
    this.filter = filter;
    this.repeats = repeats;
  }

  @Override
  void start() {
    order = listener.activations++;
    key = filter.key(i -> filter.equalities.get(i).value().value(listener.environment(), bound));
    if (!filter.ranges.isEmpty()) {
      ends = new Object[2 * filter.ranges.size()];
      for (int i = 0; i < filter.ranges.size(); i++) {
        ends[2 * i] = end(filter.ranges.get(i).low());
        ends[2 * i + 1] = end(filter.ranges.get(i).high());
      }
    }
    listener.owner.watches.add(this);
  }

  private @Nullable Object end(@Nullable Operand<E> operand) {
    if (operand == null) {
      return null;
    }
    Object value = Filter.canonical(operand.value(listener.environment(), bound));
    if (value == null) {
      key = null;
    }
    return value;
  }

  @Nullable Object low() {
    return ends[0];
  }

  @Nullable Object high() {
    return ends[1];
  }

  boolean inRanges(Object candidate, PatternHost<E> host) {
    for (int i = 0; i < filter.ranges.size(); i++) {
      Qualifier.Range<E> range = filter.ranges.get(i);
      Object value = Filter.canonical(host.field(candidate, range.field()));
      if (value == null
          || !ordered(ends[2 * i], value, range.lowIncluded(), host)
          || !ordered(value, ends[2 * i + 1], range.highIncluded(), host)) {
        return false;
      }
    }
    return true;
  }

  private boolean ordered(
      @Nullable Object low, @Nullable Object high, boolean orEqual, PatternHost<E> host) {
    return low == null || high == null || host.compare(low, high) < (orEqual ? 1 : 0);
  }

  @Override
  void reached() {
    Object found = event;
    event = null;
    complete(
        found == null || filter.slot == PatternTerm.NO_SLOT
            ? bound
            : with(bound, filter.slot, found),
        !repeats);
  }

  @Override
  void release() {
    listener.owner.watches.remove(this);
  }

  @Override
  void write(StateWriter out, Storage.Saving<E> storage) {
    out.number(order);
    out.flag(key != null);
    if (key != null) {
      for (Object part : filter.parts(key)) {
        storage.writeValue(out, part);
      }
      for (Object end : ends) {
        out.optional(end, storage::writeValue);
      }
    }
  }

  @Override
  void read(StateReader in, Storage.Loading<E> storage) {
    order = in.number();
    if (in.flag()) {
      key = filter.key(i -> storage.readValue(in));
      if (!filter.ranges.isEmpty()) {
        ends = new Object[2 * filter.ranges.size()];
        for (int i = 0; i < ends.length; i++) {
          ends[i] = Filter.canonical(in.optional(storage::readValue));
        }
      }
      listener.owner.watches.add(this);
    }
  }
}
