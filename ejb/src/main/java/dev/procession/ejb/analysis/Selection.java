package dev.procession.ejb.analysis;

import dev.procession.engine.field.Column;
import dev.procession.engine.instance.Figure;
import dev.procession.engine.model.filter.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which instances are wanted. All of its parts must hold.
 *
 * @param search a part of the ID, in any letter case
 * @param figure the number that they are behind
 */
public record Selection(
    @Nullable String search,
    @Nullable String status,
    List<Condition> conditions,
    @Nullable Figure figure) {
  public static final List<String> STATUSES = List.of("running", "completed", "parked");
  public static final Selection ALL = new Selection(null, null, List.of(), null);

  /** An order. Absent values come last. */
  public record Sort(Column column, boolean descending) {
    /** The one order that has an index. In it, instances that have not started come first. */
    public static final Sort LATEST_FIRST = new Sort(new Column("started", Column.Kind.TIME), true);
  }
}
