package dev.procession.ejb.analysis.fact;

import dev.procession.ejb.store.Sql;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.forecast.Forecast;
import dev.procession.engine.forecast.Forecaster;
import dev.procession.engine.forecast.Forecasting;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.firing.Deadline;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the forecasts of running instances in their facts, so that questions can sort and filter by
 * them. One is made anew when its instance has had an event, when the time up to which it holds has
 * passed, or when more has been learned.
 *
 * @param learned names the forecaster. A later one has a higher number.
 * @param oldestTaken the number of the earliest forecaster whose forecasts may stay
 */
public record ForecastColumns(
    Model model, Forecaster forecaster, long learned, long oldestTaken, Instant now) {
  /** Some tenths of a second, for which other writers wait. */
  private static final int PAGE = 20_000;

  /** A risk is kept as a whole number of these parts. */
  public static final int RISK_PARTS = 1000;

  private record Row(
      long key, @Nullable Long end, @Nullable Long risk, List<String> warns, long until) {}

  private Query outdated() {
    return Query.of(
        "facts WHERE forecast_until <= ? OR forecast_by < ?",
        Query.number(Sql.micros(now)),
        Query.number(oldestTaken));
  }

  boolean areCurrent(FactSession session) {
    return session.list(Query.of("SELECT 1 FROM ? LIMIT 1", outdated()), FactRow::number).isEmpty();
  }

  /** Makes a page of them anew and commits that. Returns whether all are then current. */
  boolean renewSome(FactSession session) {
    Forecasting forecasting = forecaster.begin();
    List<Row> rows =
        session.list(
            Query.of("SELECT key, situation FROM ? LIMIT " + PAGE, outdated()),
            row -> row(row.number(), row.situation(), forecasting));
    if (!rows.isEmpty()) {
      session.append(
          "renewed",
          table -> {
            for (Row row : rows) {
              table.beginRow().append(row.key()).append(row.end()).append(row.risk());
              table.append(row.warns().isEmpty() ? null : String.join(" ", row.warns()));
              table.append(row.until()).endRow();
            }
          });
      session.update(
          """
          UPDATE facts SET expected_end = r.expected_end, risk = r.risk, warns = r.warns,
            forecast_until = r.forecast_until, forecast_by = ?
          FROM renewed r WHERE facts.key = r.key
          """,
          learned);
      session.update("DELETE FROM renewed");
      session.update("UPDATE progress SET stamp = ?", UUID.randomUUID().getLeastSignificantBits());
      session.commit();
    }
    return rows.size() < PAGE;
  }

  private Row row(long key, Situation situation, Forecasting forecasting) {
    Forecast forecast = forecasting.end(situation, now);
    Double highest = null;
    List<String> warns = new ArrayList<>();
    for (Deadline deadline : situation.deadlines()) {
      Double risk = forecasting.risk(situation, deadline, now);
      if (risk != null) {
        highest = highest == null ? risk : Math.max(highest, risk);
        if (model.triggers().stream().anyMatch(each -> each.warns(deadline, risk))) {
          warns.add(deadline.trigger());
        }
      }
    }
    return new Row(
        key,
        forecast == null ? null : Sql.micros(forecast.end()),
        highest == null ? null : Math.round(highest * RISK_PARTS),
        warns,
        Sql.micros(forecasting.until(situation, now)));
  }
}
