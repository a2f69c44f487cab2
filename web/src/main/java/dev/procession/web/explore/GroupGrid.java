package dev.procession.web.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The chart of two dimensions: the members with the most instances, with a shade for each value.
 *
 * @param down the dimension whose members are the lines. It is the one that has more.
 * @param whole whether it has every member of both
 */
public record GroupGrid(
    int down,
    List<String> lines,
    List<String> columns,
    Map<List<String>, GroupRow> cells,
    double low,
    double high,
    boolean whole) {
  private static final int MOST_LINES = 12;
  private static final int MOST_COLUMNS = 10;
  private static final int SHADES = 5;

  static GroupGrid of(GroupTable table) {
    List<GroupRow> rows = table.rows().stream().filter(row -> row.instances() > 0).toList();
    List<Map<String, Long>> sizes = List.of(sizes(rows, 0), sizes(rows, 1));
    int down = sizes.get(0).size() >= sizes.get(1).size() ? 0 : 1;
    List<String> lines = largest(sizes.get(down), MOST_LINES);
    List<String> columns = largest(sizes.get(1 - down), MOST_COLUMNS);
    Map<List<String>, GroupRow> cells = new LinkedHashMap<>();
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    for (GroupRow row : rows) {
      String line = row.members().get(down);
      String column = row.members().get(1 - down);
      BigDecimal value = row.value();
      if (value != null && lines.contains(line) && columns.contains(column)) {
        cells.put(List.of(line, column), row);
        values.accept(value.doubleValue());
      }
    }
    boolean whole = lines.size() + columns.size() == sizes.get(0).size() + sizes.get(1).size();
    return new GroupGrid(down, lines, columns, cells, values.getMin(), values.getMax(), whole);
  }

  private static Map<String, Long> sizes(List<GroupRow> rows, int dimension) {
    return rows.stream()
        .collect(toMap(row -> row.members().get(dimension), GroupRow::instances, Long::sum));
  }

  private static List<String> largest(Map<String, Long> sizes, int most) {
    return sizes.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .limit(most)
        .map(Map.Entry::getKey)
        .sorted(MemberOrder.create())
        .toList();
  }

  public @Nullable GroupRow cell(String line, String column) {
    return cells.get(List.of(line, column));
  }

  /** From 0 for the lowest value to 4 for the highest. */
  public int shade(GroupRow cell) {
    double above = requireNonNull(cell.value()).doubleValue() - low;
    return above <= 0 ? 0 : (int) Math.min(SHADES - 1, SHADES * above / (high - low));
  }
}
