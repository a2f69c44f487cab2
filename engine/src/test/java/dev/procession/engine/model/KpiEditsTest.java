package dev.procession.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.StandardKpis;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class KpiEditsTest {
  private static final String MODEL =
      """
      process: p
      counters: {n: {add: [any]}}
      kpis:
        all: {count: instances, target: 5, ranges: [{below: 5, status: bad}, {status: good}]}
      """;

  @Test
  void anEditOfTheFilesKpiReplacesItsWholeGoalAndNothingElse() throws ModelException {
    Kpi kpi = parse("{'all': {'target': 9, 'better': 'lower', 'sum': 'n'}}").kpis().get(0);

    assertThat(kpi.goal())
        .isEqualTo(new Goal(BigDecimal.valueOf(9), Goal.Better.LOWER, List.of(), null, null));
    assertThat(kpi.definition()).isEqualTo(parse("{}").kpis().get(0).definition());
  }

  @Test
  void anEditThatNamesADroppedValueIsLeftOutAndTheOthersStay() {
    KpiEdits edits = edits("{'a': {'sum': 'gone'}, 'b': {'sum': 'n'}, 'c': {'is': 'a + b'}}");

    assertThat(edits.fitting(MODEL).byName()).containsOnlyKeys("b");
  }

  @Test
  void aFormulaThatIsOlderThanItsKpiStaysBesideAnEditThatDoesNotFit() {
    KpiEdits edits = edits("{'c': {'is': 'b * 2'}, 'a': {'sum': 'gone'}, 'b': {'sum': 'n'}}");

    assertThat(edits.fitting(MODEL).byName().keySet()).containsExactly("c", "b");
  }

  @Test
  void onlyAChangeToWhatIsCountedCallsForComputingAgain() throws ModelException {
    KpiEdits before = edits("{'b': {'sum': 'n'}}");
    KpiEdits worded =
        edits("{'b': {'sum': 'n', 'title': 'B', 'target': 1}, 'all': {}, 'c': {'is': 'b / all'}}");

    assertThat(worded.hasSameAggregatesAs(before, parse("{}"))).isTrue();
    assertThat(edits("{'b': {'avg': 'n'}}").hasSameAggregatesAs(before, parse("{}"))).isFalse();
  }

  @Test
  void aFileWithNoKpisKeepsTheStandardOnesBesideAnAddedOne() throws ModelException {
    Model model = Model.parse("", "process: p", edits("{'b': {'max': 'span'}}"));

    assertThat(model.kpi("b")).isPresent();
    assertThat(model.standardKpis()).isEqualTo(StandardKpis.ALL);
    assertThat(parse("{}").standardKpis()).isEmpty();
  }

  @Test
  void hidingAKpiOfTheFileLeavesItsGoalAndComputesNothingAgain() throws ModelException {
    Model model = parse("{'all': {'hidden': true}}");

    assertThat(model.kpis()).containsExactlyElementsOf(parse("{}").kpis()).allMatch(model::hides);
    assertThat(
            edits("{'b': {'sum': 'n', 'hidden': true}}")
                .hasSameAggregatesAs(edits("{'b': {'sum': 'n'}}"), model))
        .isTrue();
  }

  @Test
  void aKpiThatTheFileHidesStaysHiddenUntilAnEditShowsIt() throws ModelException {
    String yaml = "{process: p, kpis: {a: {count: instances, hidden: true}}}";
    Model retargeted = Model.parse("", yaml, edits("{'a': {'target': 1}}"));
    Model shown = Model.parse("", yaml, edits("{'a': {'hidden': false}}"));

    assertThat(retargeted.hides(retargeted.kpis().get(0))).isTrue();
    assertThat(shown.hides(shown.kpis().get(0))).isFalse();
    assertThatThrownBy(() -> Model.parse("", yaml.replace("true", "maybe")))
        .hasMessageContaining("Expected true or false");
  }

  @Test
  void aStandardKpiTakesAGoalAndAPeriodWhileTheFileHasNoKpis() throws ModelException {
    KpiEdits edits =
        edits("{'@volume': {'target': 9, 'period': 'day'}, '@duration': {'target': '2 days'}}");

    Model model = Model.parse("", "process: p", edits);

    assertThat(model.kpi("@volume").orElseThrow().period()).isEqualTo(Period.parse("day"));
    assertThat(model.kpi("@duration").orElseThrow().goal().target()).isEqualByComparingTo("172800");
    assertThat(edits.hasSameAggregatesAs(KpiEdits.NONE, model)).isTrue();
    assertThat(edits.fitting(MODEL).byName()).isEmpty();
    assertThat(
            edits("{'@volume': {'sum': 'span'}, '@other': {'target': 1}}")
                .fitting("process: p")
                .byName())
        .isEmpty();
  }

  private static Model parse(String json) throws ModelException {
    return Model.parse("", MODEL, edits(json));
  }

  private static KpiEdits edits(String json) {
    return new KpiEdits(json.replace('\'', '"'));
  }
}
