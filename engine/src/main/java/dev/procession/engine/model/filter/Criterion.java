package dev.procession.engine.model.filter;

import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import java.util.List;
import java.util.Map;

/** One thing that a {@link Filter} asks of an instance. */
public sealed interface Criterion {
  /** Its ID holds a part, with A to Z in either case. */
  record Search(String part) implements Criterion {}

  /** It is running, completed or parked. */
  record HasStatus(String status) implements Criterion {}

  /** One of its values or fields matches. */
  record Meets(Column column, ValueMatch match) implements Criterion {}

  /**
   * It belongs to one of some members of a dimension.
   *
   * @param members each with what it means as the operand of a condition
   */
  record Among(Column column, Map<String, ValueMatch> members) implements Criterion {}

  /** It counts towards a number on the map or, if not {@code present}, does not. */
  record OnMap(View view, Mark mark, boolean present) implements Criterion {}

  /** It has one activity and, some time after that, the other. */
  record InOrder(String earlier, String later) implements Criterion {}

  /** One of its events names the resource. */
  record Involves(String resource) implements Criterion {}

  /** It is of one of some variants, by their IDs. */
  record OfVariant(View view, List<String> variants) implements Criterion {}

  /** It does not meet all of some others. */
  record NotAll(List<Criterion> others) implements Criterion {}

  /** It started in an interval. */
  record Started(Interval interval) implements Criterion {}

  /**
   * It has a share in a KPI's value.
   *
   * @param members by dimension, those that the share must belong to
   */
  record Behind(Kpi kpi, Interval interval, Map<String, String> members) implements Criterion {}
}
