package dev.procession.engine.pattern;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** A template that waits for an event, with the values that its qualifiers had on activation. */
final class WaitingTemplate<E> extends Leaf<E> {
  private static final Object[] NO_RANGES = {};

  final CompiledTemplate<E> template;

  /** {@code all T()} stays in the index, where a fresh copy would only take its place. */
  private final boolean repeats;

  /** The values of the equalities. Null if any qualifier's value is absent, so nothing matches. */
  @Nullable Object key;

  /** The low and the high end of each range; null where it is open. */
  private @Nullable Object[] ends = NO_RANGES;

  /** The event that found this, until {@link #reached} takes it. */
  @Nullable Object event;

  TemplateIndex.@Nullable Shape<E> shape;
  @Nullable WaitingTemplate<E> previousOfKey;
  @Nullable WaitingTemplate<E> nextOfKey;

  WaitingTemplate(CompiledTemplate<E> template, boolean repeats) {
    this.template = template;
    this.repeats = repeats;
  }

  @Override
  void start() {
    order = listener.activations++;
    key =
        template.key(i -> template.equalities.get(i).value().value(listener.environment(), bound));
    if (!template.ranges.isEmpty()) {
      ends = new Object[2 * template.ranges.size()];
      for (int i = 0; i < template.ranges.size(); i++) {
        ends[2 * i] = end(template.ranges.get(i).low());
        ends[2 * i + 1] = end(template.ranges.get(i).high());
      }
    }
    listener.owner.templates.add(this);
  }

  private @Nullable Object end(@Nullable Operand<E> operand) {
    if (operand == null) {
      return null;
    }
    Object value = CompiledTemplate.canonical(operand.value(listener.environment(), bound));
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
    for (int i = 0; i < template.ranges.size(); i++) {
      Qualifier.Range<E> range = template.ranges.get(i);
      Object value = CompiledTemplate.canonical(host.field(candidate, range.field()));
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
        found == null || template.slot == PatternTerm.NO_SLOT
            ? bound
            : with(bound, template.slot, found),
        !repeats);
  }

  @Override
  void release() {
    listener.owner.templates.remove(this);
  }

  @Override
  void write(StateWriter out, Storage.Saving<E> storage) {
    out.number(order);
    out.flag(key != null);
    if (key != null) {
      for (Object part : template.parts(key)) {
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
      key = template.key(i -> storage.readValue(in));
      if (!template.ranges.isEmpty()) {
        ends = new Object[2 * template.ranges.size()];
        for (int i = 0; i < ends.length; i++) {
          ends[i] = CompiledTemplate.canonical(in.optional(storage::readValue));
        }
      }
      listener.owner.templates.add(this);
    }
  }
}
