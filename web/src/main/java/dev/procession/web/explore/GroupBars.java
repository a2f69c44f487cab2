package dev.procession.web.explore;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingLong;

import com.google.common.collect.Comparators;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The chart of one dimension: the groups with the most instances, in the order of their table.
 *
 * @param low the value at the left end, which is 0 unless some are negative
 */
public record GroupBars(List<GroupRow> rows, double low, double high) {
  private static final int MOST = 15;

  static GroupBars of(GroupTable table) {
    Comparator<GroupRow> weight =
        table.headline().kpi().isAdditive()
            ? comparingDouble(row -> values(row).map(Math::abs).sum())
            : comparingLong(GroupRow::instancesOfBoth);
    Set<GroupRow> largest =
        Set.copyOf(table.rows().stream().collect(Comparators.greatest(MOST, weight)));
    List<GroupRow> rows = table.rows().stream().filter(largest::contains).toList();
    DoubleSummaryStatistics all =
        rows.stream().flatMapToDouble(GroupBars::values).summaryStatistics();
    return new GroupBars(rows, Math.min(0, all.getMin()), Math.max(0, all.getMax()));
  }

  private static DoubleStream values(GroupRow row) {
    return Stream.concat(Stream.ofNullable(row.value()), Stream.ofNullable(row.before()))
        .mapToDouble(BigDecimal::doubleValue);
  }

  /** Where a value's bar begins. */
  public String start(@Nullable BigDecimal value) {
    return percent(Math.min(0, value == null ? 0 : value.doubleValue()) - low);
  }

  public String length(@Nullable BigDecimal value) {
    return percent(value == null ? 0 : Math.abs(value.doubleValue()));
  }

  private String percent(double part) {
    return String.format(Locale.ROOT, "%.1f%%", part == 0 ? 0 : 100 * part / (high - low));
  }
}
