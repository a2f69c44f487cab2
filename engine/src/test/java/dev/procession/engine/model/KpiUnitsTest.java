package dev.procession.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KpiUnitsTest {
  private static final String MODEL =
      """
      process: p
      fields: {x: float}
      metrics:
        x: {type: float, set: {any: event.x}}
        waited: {type: float, initial: 0, set: {any: waited + (event.time - started)}}
        inDays: {type: float, is: span / 86400}
        dayLength: {type: integer, is: 24 * 3600}
      kpis:
        total: {sum: span}
        mean: {avg: span, unit: hours}
        all: {count: instances}
        k: {%s}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avg: duration, unit: days               | 1.5 days
          max: span, unit: Hours                  | 36 hours
          p90: ended - started, unit: min         | 2,160 minutes
          avg: duration, over: steps, unit: d     | 1.5 days
          avg: waited, unit: days                 | 1.5 days
          avg: (span + duration) / 2, unit: days  | 1.5 days
          avg: span.max(0.0), unit: weeks         | 0.214 weeks
          is: mean, unit: days                    | 1.5 days
          is: total / all, unit: days             | 1.5 days
          is: 1.1 * mean, unit: days              | 1.5 days
          is: total / all                         | 1 d 12 h
          avg: duration, unit: Tage               | 1 d 12 h
          avg: x, unit: seconds                   | 1 d 12 h
          """)
  void secondsAreShownInTheUnitOfTime(String definition, String shown) throws ModelException {
    assertThat(Wording.value(kpi(definition), new BigDecimal(129_600))).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avg: duration / 86400, unit: days        | 3 days
          avg: duration / 1 day, unit: days        | 3 days
          avg: span / 24 / 60 / 60, unit: days     | 3 days
          avg: span / (x * 3600), unit: days       | 3 days
          avg: span / dayLength, unit: days        | 3 days
          avg: span * 1000, unit: ms               | 3 ms
          avg: inDays, unit: days                  | 3 days
          avg: x * 60, unit: minutes               | 3 minutes
          is: mean / 3600, unit: hours             | 3 hours
          sum: span * x, unit: EUR                 | 3 EUR
          is: 100 * mean / total, unit: '%'        | 3%
          avg: span / x                            | 3
          """)
  void whatItsAuthorHasConvertedIsLeftAlone(String definition, String shown) throws ModelException {
    assertThat(Wording.value(kpi(definition), new BigDecimal(3))).isEqualTo(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avg: duration, unit: days, target: 6                 | 518400
          avg: duration, unit: days, target: 36 hours          | 129600
          avg: duration, target: 600                           | 600
          avg: duration, target: 5 d 12 h                      | 475200
          avg: duration / 86400, unit: days, target: 6         | 6
          avg: duration / 86400, unit: days, target: 36 hours  | 1.5
          avg: x, target: 2 days                               | 172800
          avg: x, unit: '%', target: 2%                        | 2
          """)
  void aTargetIsInTheUnitOfTheValue(String definition, BigDecimal target) throws ModelException {
    assertThat(kpi(definition).goal().target()).isEqualByComparingTo(target);
  }

  @Test
  void aPlainNumberThatTheApiGivesAsTheGoalOfAFilesKpiIsSeconds() throws ModelException {
    KpiEdits edits = new KpiEdits("{\"mean\": {\"target\": 7200}}");

    Model model = Model.parse("", MODEL.formatted("count: open"), edits);

    assertThat(model.kpi("mean").orElseThrow().goal().target()).isEqualByComparingTo("7200");
  }

  @Test
  void boundsThatAscendOnlyAsSecondsAreSeconds() throws ModelException {
    Kpi kpi =
        kpi(
            "avg: span, unit: days,"
                + " ranges: [{below: 3600, status: good}, {below: 2 days, status: bad}]");

    assertThat(kpi.goal().ranges())
        .map(Goal.Range::bound)
        .containsExactly(new BigDecimal(3_600), new BigDecimal(172_800));
  }

  @Test
  void aBoundOutOfOrderIsHeldAgainstTheOneBeforeAsThatIsWritten() {
    String ranges = "ranges: [{upTo: 6 days, status: good}, {upTo: 5 days, status: bad}]";

    assertThatThrownBy(() -> kpi("avg: span, " + ranges))
        .hasMessageEndingWith("Expected a bound above 6 days, but found '5 days'");
  }

  private static Kpi kpi(String definition) throws ModelException {
    return Model.parse("", MODEL.formatted(definition)).kpi("k").orElseThrow();
  }
}
