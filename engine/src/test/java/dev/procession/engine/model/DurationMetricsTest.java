package dev.procession.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationMetricsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          is: ended - started                                       | true
          is: span + 2 hours                                        | true
          set: {Paid: event.time - started}                         | true
          cases: [{if: span > 1, value: 4 hours}, {value: 2 days}]  | true
          is: span / 1 day                                          | false
          is: span / 3600                                           | false
          is: span * 0.25                                           | false
          is: 14400                                                 | false
          """)
  void aMetricIsShownAsADurationWhereItIsOne(String definition, boolean duration)
      throws ModelException {
    Model model =
        Model.parse(
            "m.yaml",
            "process: p\nevents: {Paid: }\nmetrics: {m: {type: float, " + definition + "}}");

    assertThat(model.columns().get(0).isDuration()).isEqualTo(duration);
    assertThat(model.vocabulary().column("m")).isEqualTo(model.columns().get(0));
  }

  @Test
  void aKpiOverALiteralDurationKeepsItsUnitAndBounds() throws ModelException {
    Model model =
        Model.parse(
            "m.yaml",
            """
            process: p
            metrics: {limit: {type: float, is: 4 hours}}
            kpis: {most: {max: limit, unit: points, target: 20000}}
            """);

    assertThat(model.kpis().get(0).isDuration()).isFalse();
  }
}
