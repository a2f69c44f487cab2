package dev.procession.web.kpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.wording.Scale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoalFormTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avg: span, target: 5 days               | 6          | 6 days
          avg: span, target: 4 hours              | 6          | 6 hours
          avg: span, unit: days                   | 6.5        | 6.5 days
          avg: span, unit: days, target: 8 hours  | 6          | 0.25 days
          avg: span                               | ≈ 5 d 12 h | 5 d 12 h
          avg: span / 86400, unit: days           | 36 hours   | 1.5
          count: open, unit: '%'                  | 2%         | 2
          count: open, unit: EUR                  | 1,200 EUR  | 1200
          """)
  void aTargetIsTakenAsPagesPrintIt(String kpi, String typed, String stored) throws Exception {
    assertThat(keys(kpi, new GoalForm(typed, "", "lower", "")).path("target").asText())
        .isEqualTo(stored);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          avg: span                   | 6      | ''     | ''      | Target: Expected a duration with
          avg: span, target: 5 d 12 h | 6      | ''     | ''      | Target: Expected a duration with
          count: open                 | 2 days | ''     | ''      | Target: Expected a number, since
          count: open, unit: EUR      | 5k     | ''     | ''      | Target: Expected a number such as
          count: open                 | ''     | 5      | ''      | Target: Enter one
          count: open                 | 5      | ''     | warning | Raise an alert: A KPI can be at risk
          """)
  void aProblemNamesItsField(String kpi, String target, String limit, String alert, String said) {
    assertThatThrownBy(() -> keys(kpi, new GoalForm(target, limit, "lower", alert)))
        .hasMessageStartingWith(said);
  }

  @Test
  void aLimitOnTheWrongSideIsToldInTheWordsOfTheForm() {
    assertThatThrownBy(() -> keys("avg: span", new GoalForm("6 days", "5", "lower", "")))
        .hasMessage(
            "Off target only beyond: Expected a value above the Target of 6 days,"
                + " since lower is better, but found 5 days");
  }

  @Test
  void rangesThatTheFieldsCannotShowAreKeptWithTheirUnits() throws ModelException {
    String kpi = "avg: span, unit: days, ranges: [{below: 2, status: good}, {status: bad}]";

    JsonNode keys = keys(kpi, new GoalForm("", "", "higher", "bad"));

    assertThat(keys.at("/ranges/0/below").asText()).isEqualTo("2 days");
    assertThat(keys.path("alert").asText()).isEqualTo("bad");
  }

  private static JsonNode keys(String definition, GoalForm typed) throws ModelException {
    Kpi kpi = Model.parse("", "process: p\nkpis: {k: {" + definition + "}}").kpis().get(0);
    return typed.keys(GoalForm.Before.of(kpi.goal(), Scale.of(kpi)), Scale.of(kpi));
  }
}
