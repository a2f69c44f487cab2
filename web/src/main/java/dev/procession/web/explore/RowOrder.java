package dev.procession.web.explore;

import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;

import com.google.common.collect.Comparators;
import dev.procession.engine.kpi.Kpi;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The order of a table's rows. A row with no figure in the column comes last either way.
 *
 * @param column {@code first} or {@code second} for a dimension, or one of the {@link #FIGURES}
 */
public record RowOrder(String column, boolean descending) {
  /** The columns of the dimensions. */
  public static final List<String> DIMENSIONS = List.of("first", "second");

  private static final Map<String, Function<GroupRow, @Nullable BigDecimal>> FIGURES =
      Map.of(
          "value", GroupRow::value,
          "instances", row -> BigDecimal.valueOf(row.instances()),
          "before", GroupRow::before,
          "instancesBefore", row -> BigDecimal.valueOf(row.instancesBefore()),
          "change", GroupRow::change);

  /**
   * Reads {@code sort}, such as {@code -change}. Where the table has no such column, a count or a
   * sum has its largest value first. Any other measure has its largest group first, since its
   * extreme values are mostly those of single instances.
   */
  static RowOrder of(String sort, Kpi kpi, int dimensions, boolean compared) {
    String column = sort.replaceFirst("^-", "");
    boolean shown =
        DIMENSIONS.subList(0, dimensions).contains(column)
            || (compared ? FIGURES.keySet() : Set.of("value", "instances")).contains(column);
    return shown
        ? new RowOrder(column, sort.startsWith("-"))
        : new RowOrder(kpi.isAdditive() ? "value" : "instances", true);
  }

  List<GroupRow> sorted(List<GroupRow> rows) {
    Comparator<String> members = MemberOrder.create();
    Comparator<GroupRow> byMembers =
        Comparator.comparing(GroupRow::members, Comparators.lexicographical(members));
    Function<GroupRow, @Nullable BigDecimal> figure = FIGURES.get(column);
    int dimension = DIMENSIONS.indexOf(column);
    Comparator<GroupRow> first =
        figure == null
            ? Comparator.comparing(
                (GroupRow row) -> row.members().get(dimension),
                descending ? members.reversed() : members)
            : Comparator.<GroupRow, BigDecimal>comparing(
                    figure,
                    nullsLast(descending ? Comparator.<BigDecimal>reverseOrder() : naturalOrder()))
                .thenComparing(GroupRow::instancesOfBoth, reverseOrder());
    return rows.stream().sorted(first.thenComparing(byMembers)).toList();
  }

  /** For {@code aria-sort}. */
  public @Nullable String direction(String heading) {
    if (!heading.equals(column)) {
      return null;
    }
    return descending ? "descending" : "ascending";
  }

  /** The {@code sort} that a click on a column's heading asks for. */
  public String next(String heading) {
    boolean down = heading.equals(column) ? !descending : FIGURES.containsKey(heading);
    return (down ? "-" : "") + heading;
  }
}
