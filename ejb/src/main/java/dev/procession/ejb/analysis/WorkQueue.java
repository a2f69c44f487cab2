package dev.procession.ejb.analysis;

import com.google.common.collect.Ordering;
import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.ForecastColumns;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.NumberSql;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.model.filter.Vocabulary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The running instances among a selection. It holds only while its analysis does. For one thread.
 */
public record WorkQueue(Selection selection) {
  /** The ages at which the bands of the backlog begin. */
  private static final List<Duration> AGES =
      Stream.concat(
              Stream.of(0, 1, 10, 60, 240).map(Duration::ofMinutes),
              Stream.of(1, 2, 4, 7, 14, 30, 90, 365).map(Duration::ofDays))
          .toList();

  private static final int MOST_BANDS = 7;

  /**
   * So many running instances have such an age.
   *
   * @param from null for the youngest band
   * @param below null for the oldest
   */
  public record AgeBand(@Nullable Duration from, @Nullable Duration below, long instances) {}

  /** A running instance, with what its forecast is made from. */
  public record Waiting(String id, String activity, Situation situation) {}

  /** An instance whose risk for a trigger's deadline has reached that trigger's {@code warnAt}. */
  public record AtRisk(String instance, String trigger) {}

  /**
   * How many instances have a deadline, how many have a risk of at least a half, and the sum of all
   * risks.
   */
  public record Deadlines(long pending, long likelyMissed, long expectedMisses) {}

  public Deadlines deadlines() {
    selection.facts().needForecasts();
    return selection
        .facts()
        .one(
            Query.of(
                """
                SELECT count(*), count(*) FILTER (2 * risk >= %1$d), round(sum(risk) / %1$d)::BIGINT
                FROM facts WHERE due IS NOT NULL AND ?
                """
                    .formatted(ForecastColumns.RISK_PARTS),
                selection.condition()),
            row -> new Deadlines(row.number(), row.number(), row.number()));
  }

  /**
   * From the youngest band that has an instance to the oldest. Too many are joined at the young
   * end.
   */
  public List<AgeBand> byAge() {
    NumberSql age = selection.builtIn(Vocabulary.AGE).number();
    List<Query> reached =
        AGES.stream()
            .skip(1)
            .map(
                bound -> Query.of("(? >= ?)::BIGINT", age.whole(), Query.number(bound.toSeconds())))
            .toList();
    NavigableMap<Long, Long> counts =
        new TreeMap<>(
            selection
                .facts()
                .merged(
                    Query.of(
                        "SELECT list_sum([?])::BIGINT, count(*) FROM facts WHERE ? AND ? GROUP BY ALL",
                        Query.list(reached),
                        age.isPresent(),
                        selection.condition()),
                    FactRow::number,
                    FactRow::number,
                    Long::sum));
    List<AgeBand> bands = new ArrayList<>();
    if (!counts.isEmpty()) {
      int last = counts.lastKey().intValue();
      int first = Math.max(counts.firstKey().intValue(), last + 1 - MOST_BANDS);
      for (int band = first; band <= last; band++) {
        long instances =
            band == first
                ? counts.headMap((long) band, true).values().stream().mapToLong(each -> each).sum()
                : counts.getOrDefault((long) band, 0L);
        bands.add(
            new AgeBand(
                band == first && band < AGES.size() - 1 ? null : AGES.get(band),
                band < AGES.size() - 1 ? AGES.get(band + 1) : null,
                instances));
      }
    }
    return bands;
  }

  /** Those of some instances that run, in the order given. */
  public List<Waiting> waiting(List<String> ids) {
    Query query =
        Query.of(
            "SELECT id, coalesce(?, ''), situation FROM facts WHERE ? AND situation IS NOT NULL",
            selection.builtIn(Vocabulary.LAST_ACTIVITY).text(),
            FactColumns.isAmong(ids));
    List<Waiting> found =
        selection.facts().list(query, row -> new Waiting(row.text(), row.text(), row.situation()));
    return Ordering.explicit(ids).onResultOf(Waiting::id).sortedCopy(found);
  }

  /** In the order of their IDs. */
  public List<AtRisk> atRisk(String after, int most) {
    selection.facts().needForecasts();
    return selection
        .facts()
        .list(
            Query.of(
                """
                SELECT id, unnest(string_split(warns, ' ')) FROM (
                  SELECT id, warns FROM facts WHERE warns IS NOT NULL AND id > ? AND ? ORDER BY id LIMIT ?)
                ORDER BY id
                """,
                after,
                selection.condition(),
                Query.number(most)),
            row -> new AtRisk(row.text(), row.text()));
  }
}
