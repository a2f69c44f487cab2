package dev.procession.web.forecast;

import dev.procession.ejb.analysis.WorkQueue;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.forecast.Forecast;
import dev.procession.engine.forecast.Forecasting;
import dev.procession.engine.forecast.Outlook;
import dev.procession.web.http.CsvTable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A running instance in the work queue. Lengths of time are in seconds.
 *
 * @param activity that of its last event, which was at {@code latest}
 * @param waiting the time since then
 * @param timeLeft until the first of its deadlines
 * @param risk the highest among those of its deadlines
 * @param deadlines the next one of each trigger, earliest first
 */
public record QueueItem(
    String id,
    Instant started,
    long age,
    String activity,
    Instant latest,
    long waiting,
    @Nullable Long timeLeft,
    @Nullable Double risk,
    @Nullable Forecast forecast,
    @Nullable String basis,
    List<Outlook.DeadlineRisk> deadlines) {
  static final List<String> HEADER =
      List.of(
          "instance",
          "started",
          "age",
          "activity",
          "latest",
          "waiting",
          "deadline",
          "due",
          "timeLeft",
          "risk",
          "expectedEnd",
          "earliestEnd",
          "latestEnd",
          "basis");

  static QueueItem of(WorkQueue.Waiting instance, Forecasting forecasting, Instant now) {
    Situation situation = instance.situation();
    Outlook outlook = forecasting.outlook(situation, situation.deadlines(), now);
    return new QueueItem(
        instance.id(),
        situation.started(),
        Duration.between(situation.started(), now).toSeconds(),
        instance.activity(),
        situation.latest(),
        Duration.between(situation.latest(), now).toSeconds(),
        outlook.deadlines().isEmpty()
            ? null
            : Duration.between(now, outlook.deadlines().get(0).due()).toSeconds(),
        outlook.riskiest().map(Outlook.DeadlineRisk::risk).orElse(null),
        outlook.forecast(),
        outlook.basis(),
        outlook.deadlines());
  }

  /** The deadline that its risk is of. */
  public Optional<Outlook.DeadlineRisk> riskiest() {
    return new Outlook(forecast, basis, deadlines).riskiest();
  }

  List<@Nullable Object> row(ZoneId zone) {
    Outlook.DeadlineRisk next = deadlines.isEmpty() ? null : deadlines.get(0);
    return CsvTable.row(
        id,
        CsvTable.time(started, zone),
        age,
        activity,
        CsvTable.time(latest, zone),
        waiting,
        next == null ? null : next.trigger(),
        next == null ? null : CsvTable.time(next.due(), zone),
        timeLeft,
        risk == null ? null : BigDecimal.valueOf(risk),
        forecast == null ? null : CsvTable.time(forecast.end(), zone),
        forecast == null ? null : CsvTable.time(forecast.earliest(), zone),
        forecast == null ? null : CsvTable.time(forecast.latest(), zone),
        basis);
  }
}
