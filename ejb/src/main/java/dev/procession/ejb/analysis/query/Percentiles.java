package dev.procession.ejb.analysis.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.FactSnapshot;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.engine.kpi.Aggregate;
import dev.procession.engine.kpi.Percentile;
import dev.procession.engine.kpi.Sums;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Exact percentiles within the memory limit. DuckDB's own hold every value, outside that limit, and
 * interpolate in floats. So values are first counted in bins, and then only the bins that hold the
 * two wanted ranks are sorted.
 */
public final class Percentiles {
  /** A square root is rounded correctly, so a larger value never lands in a lower bin. */
  private static final String QUERY =
      """
      WITH binned AS NOT MATERIALIZED (
        SELECT *, floor(sqrt(sqrt(abs(whole::DOUBLE))) * 32)::INTEGER * sign(whole) AS bin FROM (?)),
      wanted AS (
        SELECT %1$s, bin, (sum(n) OVER all_bins)::BIGINT AS total, (total - 1) * %3$d // 100 AS rank,
               (sum(n) OVER (all_bins ORDER BY bin) - n)::BIGINT AS below,
               sum(wholes) OVER all_bins AS all_wholes, sum(fractions) OVER all_bins AS all_fractions
        FROM (SELECT %1$s, bin, count(*) AS n, sum(whole) AS wholes, sum(fraction) AS fractions
              FROM binned GROUP BY ALL)
        WINDOW all_bins AS (PARTITION BY %1$s)
        QUALIFY below <= rank + 1 AND below + n > rank)
      SELECT %1$s, whole, fraction, rest, total, all_wholes, all_fractions,
        place <= rank, place + n > rank + 1
      FROM (
        SELECT *, below - n + sum(n) OVER (
          PARTITION BY %1$s, bin ORDER BY whole, fraction, rest NULLS FIRST) AS place
        FROM (SELECT w.*, whole, fraction, rest, count(*) AS n
              FROM binned b JOIN wanted w ON b.bin = w.bin %2$s GROUP BY ALL))
      WHERE place <= rank + 1 AND place + n > rank
      """;

  /**
   * A group's percentile.
   *
   * @param sums the count and the sum of its values, which is exact to 18 decimal places
   */
  public record Found(BigDecimal value, Sums sums) {}

  /** The values at a percentile's rank and at the next, as far as they are known. */
  private record Neighbours(Sums all, @Nullable BigDecimal below, @Nullable BigDecimal above) {
    static Neighbours read(FactRow row) throws SQLException {
      BigDecimal value = row.split();
      Sums all = new Sums(row.number(), SumsSql.readSum(row), BigDecimal.ZERO, null, null);
      return new Neighbours(all, row.truth() ? value : null, row.truth() ? value : null);
    }

    Neighbours plus(Neighbours other) {
      return new Neighbours(
          all, below == null ? other.below : below, above == null ? other.above : above);
    }

    Found at(int percent) {
      Percentile percentile = Percentile.of(percent, all.count());
      BigDecimal value =
          percentile.among(rank -> requireNonNull(rank == percentile.rank() ? below : above));
      return new Found(requireNonNull(Aggregate.plain(value)), all);
    }
  }

  private Percentiles() {}

  /**
   * A percentile of each group's values.
   *
   * @param rows what follows {@code FROM}. The value is present in each.
   * @param key reads the groups' expressions, of which there is at least one
   */
  public static <K> Map<K, Found> of(
      FactSnapshot facts,
      int percent,
      NumberSql value,
      Query rows,
      List<Query> groups,
      FactRow.Reader<K> key) {
    List<String> names = IntStream.range(0, groups.size()).mapToObj(index -> "g" + index).toList();
    List<Query> named =
        Streams.zip(
                groups.stream(), names.stream(), (group, name) -> Query.of("? AS " + name, group))
            .toList();
    String sameGroup =
        names.stream().map(" AND b.%1$s IS NOT DISTINCT FROM w.%1$s"::formatted).collect(joining());
    Query values =
        Query.of(
            "SELECT ?, ? AS whole, ? AS fraction, ? AS rest FROM ?",
            Query.list(named),
            value.whole(),
            value.fraction(),
            value.rest(),
            rows);
    Query query = Query.of(QUERY.formatted(String.join(", ", names), sameGroup, percent), values);
    return Maps.transformValues(
        facts.merged(query, key, Neighbours::read, Neighbours::plus), each -> each.at(percent));
  }
}
