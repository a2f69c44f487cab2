package dev.procession.engine.model;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.engine.explain.Givens;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.Totals;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits with the key {@code explore}. */
class KeptKpiTest {
  private static final String MODEL =
      """
      process: p
      counters: {n: {add: [any]}}
      kpis:
        all: {count: instances}
        long: {count: instances, where: n > 3}
        share: {is: 100 * long / all, unit: "%", period: month, target: 5}
      """;

  @Test
  void itHasTheUnitAndPeriodOfItsMeasureButNeitherItsGoalNorItsCells() throws ModelException {
    Model model = parse("{'k': {'explore': 'measure=share&by=data.team&has=Paid'}}");
    Kpi kept = model.kpi("k").orElseThrow();

    assertThat(kept.unit()).isEqualTo("%");
    assertThat(kept.period()).isEqualTo(Period.parse("month"));
    assertThat(kept.goal()).isEqualTo(Goal.NONE);
    assertThat(kept.definition().dimensions()).containsExactly("data.team");
    assertThat(kept.hasCells()).isFalse();
    assertThat(model.kpi(model.drillDown(kept).kpi()).orElseThrow().title()).isEqualTo("long");
  }

  @Test
  void itCallsForNoComputingAgain() throws ModelException {
    KpiEdits kept = edits("{'k': {'explore': 'measure=of:span&function=median'}}");

    assertThat(kept.hasSameAggregatesAs(KpiEdits.NONE, parse("{}"))).isTrue();
  }

  @Test
  void aFormulaTellsItFromTheKpiThatItNarrows() throws ModelException {
    Model model = parse("{'f': {'is': 'k / all'}, 'k': {'explore': 'measure=all&has=Paid'}}");
    Kpi formula = model.kpi("f").orElseThrow();
    Totals totals = new Totals();
    for (Measure measure : formula.measures()) {
      totals.put(measure, Estimate.exact(BigDecimal.valueOf(measure.adHoc() == null ? 4 : 1)));
    }

    assertThat(totals.value(formula).value()).isEqualByComparingTo("0.25");
  }

  @Test
  void narrowingItAgainKeepsTheFiltersApart() throws ModelException {
    Model model =
        parse("{'a': {'explore': 'measure=all&in=n%3D1'}, 'b': {'explore': 'measure=a&in=n%3D2'}}");

    assertThat(((Measure) model.kpi("b").orElseThrow().definition()).adHoc().filters())
        .map(filter -> filter.get("in").toString())
        .containsExactly("[n=1]", "[n=2]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          measure=k                                | does not use itself, but found k -> k
          measure=all&kpi=k                        | does not use itself, but found k -> k
          measure=share&kpi=k.long                 | does not use itself, but found k -> k
          measure=all&behind=kpi%3Df               | does not use itself, but found k -> f -> k
          measure=gone                             | a KPI of this process, but found 'gone'
          measure=all&by=gone                      | a dimension of all
          measure=all&by=n&by=span&by=status       | at most two dimensions, but found 3
          measure=all&where=gone>1                 | but found 'gone'
          measure=all&period=month                 | no period in 'explore'
          measure=all&sort=value                   | a parameter of a filter, but found 'sort'
          measure=all&function=avg                 | a function only beside
          measure=all&has=100%                     | %25 for a percent sign
          measure=of:span                          | the function to be sum
          measure=of:span&function=yes             | a yes or no for 'yes', but Span is neither
          by=n                                     | one measure
          """)
  void aViewThatCannotBeKeptIsRefused(String view, String reason) {
    assertThatThrownBy(
            () -> parse("{'k': {'explore': '%s'}, 'f': {'is': 'k * 2'}}".formatted(view)))
        .hasMessageContaining(reason);
  }

  @Test
  void filtersThatNameEachOtherOverAndOverAreRefused() {
    String twice = "'k%d': {'explore': 'measure=k%d&kpi=k%2$d'}";
    String chain =
        IntStream.range(1, 12)
            .mapToObj(each -> twice.formatted(each, each - 1))
            .collect(joining(", "));

    assertThatThrownBy(() -> parse("{'k0': {'explore': 'measure=all'}, " + chain + "}"))
        .hasMessageContaining("built on at most 200 others");
  }

  @Test
  void whatChoseItsInstancesExplainsNothingAboutThemButItsDimensionsMay() throws ModelException {
    Model model = parse("{'k': {'explore': 'measure=long&by=data.team&in=data.kind%3DFault'}}");
    Filter behind =
        FilterReader.read(model.vocabulary(), ImmutableListMultimap.of("kpi", "k"), Instant.EPOCH)
            .whole();
    Givens givens = new Givens(model, behind);

    assertThat(Stream.of("n", "data.kind", "data.team").filter(givens::covers))
        .containsExactly("n", "data.kind");
  }

  @Test
  void aModelsFileCannotHaveOne() {
    assertThatThrownBy(() -> Model.parse("p.yaml", MODEL + "  k: {explore: measure=all}"))
        .hasMessageContaining("Expected no 'explore' in a model's file");
  }

  @Test
  void itNoLongerFitsAModelThatDropsWhatItNames() {
    KpiEdits edits =
        edits(
            """
            {'a': {'explore': 'measure=share'}, 'b': {'explore': 'measure=count:instances&by=n'},
             'c': {'explore': 'measure=count:instances&kpi=long'},
             'd': {'explore': 'measure=of:data.paid&function=yes'}}
            """);

    assertThat(edits.fitting(MODEL).byName()).hasSize(4);
    assertThat(edits.fitting("process: p").byName()).containsOnlyKeys("d");
  }

  private static Model parse(String json) throws ModelException {
    return Model.parse("", MODEL, edits(json));
  }

  private static KpiEdits edits(String json) {
    return new KpiEdits(json.replace('\'', '"'));
  }
}
