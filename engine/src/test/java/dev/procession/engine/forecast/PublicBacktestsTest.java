package dev.procession.engine.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.procession.engine.TestData;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The naive errors are those of a separate program, and so check the method of the backtest. */
class PublicBacktestsTest {
  private static final double DAY = 86_400;

  @ParameterizedTest
  @CsvSource({"receipt.xes.gz, 1.46, 4.93", "road_traffic_fines.xes.gz, 180, 214"})
  void theEndIsForecastWithinABound(String log, double mostDays, double naiveDays)
      throws IOException {
    Backtest.End end = backtest(log, Model.none("log"), Map.of()).end();

    assertThat(end.error() / DAY).isLessThan(mostDays);
    assertThat(end.naiveError() / DAY).isCloseTo(naiveDays, within(naiveDays / 100));
    assertThat(end.rangeHeld()).isBetween(0.7, 0.9);
  }

  @Test
  void ofTheIncidentsWithSomeRiskAboutThatShareIsOverdue() throws IOException, ModelException {
    Model model =
        Model.parse(
            "incidents.yaml", Files.readString(TestData.inProject("examples/incidents.yaml")));
    Map<String, List<String>> flags =
        Map.of(
            "instance", List.of("number"),
            "type", List.of("incident_state"),
            "time", List.of("sys_updated_at"),
            "missing", List.of("?"));

    List<RiskScore> scores = backtest("uci_incidents.zip", model, flags).deadlines();

    assertThat(scores).extracting(RiskScore::waiting).containsExactly(false, true);
    for (RiskScore score : scores) {
      assertThat(score.auc()).isGreaterThan(0.7);
      assertThat(score.bands())
          .filteredOn(band -> band.forecasts() >= 300)
          .anyMatch(band -> band.risk() == 0.7)
          .allSatisfy(
              band ->
                  assertThat((double) band.missed() / band.forecasts())
                      .isCloseTo(band.risk(), within(0.1)));
    }
  }

  private static Backtest backtest(String log, Model model, Map<String, List<String>> flags)
      throws IOException {
    GivenLogs logs = new GivenLogs(model, Instant.parse("2026-01-01T00:00:00Z"));
    try (LogFile file =
        LogFile.open(
            TestData.external("logs/" + log),
            ImportOptions.of("log", ImportOptions.UTC, flags),
            null)) {
      file.read(batch -> batch.forEach(logs::add), row -> {});
    }
    return Backtest.of(logs.past(), Long.MAX_VALUE);
  }
}
