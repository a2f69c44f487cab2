package dev.procession.ejb.analysis;

import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.analysis.query.Selection;
import dev.procession.engine.model.filter.Vocabulary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * How many instances keep to their diagrams.
 *
 * @param undecided those that neither conform nor are shown to deviate
 * @param unaligned those that deviate, and whose deviations could not be counted
 * @param deviations the sum of those that were counted
 */
public record ConformanceCounts(
    long instances,
    long conforming,
    long deviating,
    long undecided,
    long unaligned,
    long deviations) {
  static ConformanceCounts of(Selection selection) {
    Query query =
        Query.of(
            """
            SELECT count(*), count(*) FILTER (conforms = 1), count(*) FILTER (conforms = 0),
              count(*) FILTER (conforms IS NULL), count(*) FILTER (conforms = 0 AND deviations IS NULL),
              sum(deviations)::BIGINT
            FROM (SELECT ? AS conforms, ? AS deviations FROM facts WHERE ?)
            """,
            selection.builtIn(Vocabulary.CONFORMS).number().whole(),
            selection.builtIn(Vocabulary.DEVIATIONS).number().whole(),
            selection.condition());
    return selection
        .facts()
        .one(
            query,
            row ->
                new ConformanceCounts(
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number()));
  }

  /** The percentage that conforms, of those that are decided. It is 100 only if all do. */
  public @Nullable BigDecimal share() {
    long decided = conforming + deviating;
    return decided == 0
        ? null
        : BigDecimal.valueOf(100 * conforming)
            .divide(BigDecimal.valueOf(decided), 1, RoundingMode.DOWN);
  }
}
