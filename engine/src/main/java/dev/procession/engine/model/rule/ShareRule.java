package dev.procession.engine.model.rule;

import dev.procession.engine.field.DecimalRange;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Share;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How an instance or a step gets its share of one KPI.
 *
 * @param value null for a count
 * @param by the dimensions whose members a share keeps, which only those of steps do
 */
record ShareRule(
    Measure measure,
    Name at,
    Predicate<InstanceFrame> filter,
    @Nullable Formula where,
    @Nullable Formula value,
    List<Name> by) {

  private static final BigDecimal MINUS_ONE = BigDecimal.ONE.negate();

  /** Whether {@link #check} could ever throw. */
  boolean canFail() {
    return (where != null && where.canFail()) || (value != null && value.canFail());
  }

  /** Throws what {@link #addTo} would throw. */
  void check(InstanceFrame frame) {
    if (at.read(frame) != null && counts(frame) && value != null) {
      value.value(frame);
    }
  }

  void addTo(List<Share> shares, InstanceFrame frame) {
    if (!(at.read(frame) instanceof Instant time) || !counts(frame)) {
      return;
    }
    Object amount = value == null ? BigDecimal.ONE : value.value(frame);
    if (amount == null) {
      return;
    }
    String[] members = new String[by.size()];
    for (int index = 0; index < members.length; index++) {
      members[index] = Share.member(by.get(index).read(frame));
    }
    Share share = new Share(measure, time, DecimalRange.of(amount), List.of(members));
    shares.add(share);
    Instant ended = frame.ended();
    if (measure.function() == Measure.Function.OPEN && ended != null) {
      shares.add(new Share(measure, ended, MINUS_ONE, share.members()));
    }
  }

  private boolean counts(InstanceFrame frame) {
    return filter.test(frame) && (where == null || where.holds(frame));
  }
}
