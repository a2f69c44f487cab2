package dev.procession.engine.model;

import static dev.procession.engine.model.ModelRun.event;
import static dev.procession.engine.model.ModelRun.under;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.rule.RuleFailure;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class KpisTest {
  private static final String VALUES =
      """
      fields: {x: float, n: integer, tag: string, due: time}
      metrics:
        x: {type: float, set: {any: event.x}}
        n: {type: integer, set: {any: event.n}}
        tag: {type: string, set: {any: event.tag}}
        due: {type: time, set: {any: event.due}}
      kpis:
      """;

  private static ModelRun withKpis(String... kpis) throws ModelException {
    return under(VALUES + "  " + String.join("\n  ", kpis));
  }

  @Test
  void everyFunctionCompilesToItsMeasure() throws Exception {
    List<String> functions =
        List.of(
            "count: instances",
            "count: open",
            "count: steps",
            "sum: x",
            "avg: x",
            "min: x",
            "max: x",
            "stddev: x",
            "median: x",
            "p1: x",
            "p99: x");
    String[] kpis =
        functions.stream()
            .map(each -> "k" + functions.indexOf(each) + ": {" + each + "}")
            .toArray(String[]::new);

    assertThat(withKpis(kpis).model.kpis())
        .map(kpi -> (Measure) kpi.definition())
        .map(measure -> measure.function() + "" + measure.percentile())
        .containsExactly(
            "COUNT0",
            "OPEN0",
            "COUNT0",
            "SUM0",
            "AVG0",
            "MIN0",
            "MAX0",
            "STDDEV0",
            "PERCENTILE50",
            "PERCENTILE1",
            "PERCENTILE99");
  }

  @Test
  void anInstanceHasNoShareWhereItsValueTimeOrConditionIsAbsent() throws Exception {
    ModelRun instance =
        withKpis(
            "all: {count: instances, by: [tag, x]}",
            "value: {sum: x * 2}",
            "placed: {count: instances, at: due}",
            "some: {count: instances, where: not (n > 5)}");
    assertThat(instance.shares()).isEmpty();

    assertThat(instance.on("A").shares()).containsExactly("all 1 09:00 []");
    assertThat(instance.on("A", "{'x': 1.50, 'n': 1, 'due': '2026-01-01T07:00Z'}").shares())
        .containsExactly(
            "all 1 09:00 []", "value 3 09:00 []", "placed 1 07:00 []", "some 1 09:00 []");
  }

  @Test
  void aFilterTakesAbsentValuesAsTheListDoesAndAnExpressionAsSqlDoes() throws Exception {
    ModelRun instance =
        withKpis(
            "none: {count: instances, filter: tag=(none)}",
            "other: {count: instances, filter: [tag!=North, events>=2, started=2026-03-02]}",
            "expression: {count: instances, where: tag != \"North\"}",
            "guarded: {sum: 6 / n, filter: n>0}",
            "work: {count: steps, filter: [activity~b, resource!=Ann]}");

    assertThat(instance.on("A", "{'n': 0}").shares()).containsExactly("none 1 09:00 []");
    assertThat(instance.on("B").shares()).containsExactly("none 1 09:00 []", "other 1 09:00 []");
    assertThat(ModelRun.described(instance.stepShares)).containsExactly("work 1 09:00 []");
  }

  @Test
  void valuesThatAreNotANumberAreLeftOutOfAnAverage() throws Exception {
    Model model = withKpis("mean: {avg: x}").model;
    List<Share> shares = new ArrayList<>();
    for (String x : List.of("1", "2", "'NaN'", "4", "6")) {
      shares.addAll(new ModelRun(model).on("A", "{'x': " + x + "}").values.shares());
    }

    assertThat(shares.stream().mapToDouble(share -> share.value().doubleValue()).average())
        .hasValue(3.25);
  }

  @Test
  void aLargeIntegerKeepsItsLastDigitInAShare() throws Exception {
    assertThat(
            withKpis("a: {max: n}", "b: {max: n + 2}").on("A", "{'n': 9007199254740993}").shares())
        .containsExactly("a 9007199254740993 09:00 []", "b 9007199254740995 09:00 []");
  }

  @Test
  void anErrorInAKpiIsAFaultOfTheEventThatCausesIt() throws Exception {
    ModelRun instance =
        withKpis("a: {sum: 6 / n, where: n != 1}", "b: {count: instances, where: 1 / (n - 5) = 0}");

    assertThat(instance.faultOn("A", "{'n': 0}").place()).isEqualTo("kpis.a.sum (line 9)");
    assertThat(instance.faultOn("A", "{'n': 5}").place()).isEqualTo("kpis.b.where (line 10)");
    assertThat(instance.on("A", "{'n': 2}").shares()).contains("a 3 09:00 []");
  }

  @Test
  void longMembersAreCutBetweenCharactersAndStayDistinct() throws Exception {
    ModelRun instance = withKpis("k: {count: steps, by: tag}");
    List<String> members = new ArrayList<>();
    for (String end : List.of("a", "b")) {
      instance.on("A", "{'tag': '" + "\uD83D\uDE00".repeat(300) + end + "'}");
      members.add(instance.stepShares.get(members.size()).members().get(0));
    }

    assertThat(members)
        .doesNotHaveDuplicates()
        .allMatch(member -> member.getBytes(UTF_8).length <= 512 && !member.contains("\uFFFD"));
  }

  @Test
  void aDerivedKpiDividesForRealAndHasTheSharedDimensions() throws Exception {
    Kpi share =
        withKpis(
                "share: {is: 100 * some / every}",
                "every: {count: instances, by: [n, tag]}",
                "some: {count: instances, where: n > 0, by: [tag, x]}")
            .model
            .kpis()
            .get(0);
    Kpi.Derived derived = (Kpi.Derived) share.definition();

    assertThat(derived.operands()).map(Kpi::name).containsExactly("some", "every");
    assertThat(derived.dimensions()).containsExactly("tag");
    assertThat(derived.formula().apply(List.of(BigDecimal.ONE, new BigDecimal(8))))
        .isEqualByComparingTo("12.5");
    assertThat(derived.formula().apply(List.of(BigDecimal.ONE, BigDecimal.ZERO))).isNull();
    assertThat(derived.formula().apply(Arrays.asList(null, BigDecimal.ONE))).isNull();
  }

  @Test
  void aKpiKnowsWhetherItIsADuration() throws Exception {
    Model model =
        withKpis(
                "a: {avg: span}",
                "b: {avg: due - started}",
                "c: {is: a - b}",
                "d: {avg: x, unit: seconds}",
                "e: {avg: span / 3600}",
                "f: {is: a / b}",
                "g: {avg: x}")
            .model;

    assertThat(model.kpis())
        .filteredOn(Kpi::isDuration)
        .map(Kpi::name)
        .containsExactly("a", "b", "c", "d");
  }

  @Test
  void aFormulaAddsOnlyWhereItScalesAddsAndSubtractsCountsAndSums() throws Exception {
    Model model =
        withKpis(
                "a: {sum: x}",
                "b: {count: instances}",
                "c: {avg: x}",
                "net: {is: a - b}",
                "scaled: {is: 0.2 * a - net / 3}",
                "ratio: {is: a / b}",
                "product: {is: a * b}",
                "offset: {is: a + 5}",
                "capped: {is: a.min(5000)}",
                "floored: {is: (a + 5000).max(0) - 5000}",
                "rounded: {is: a.round()}",
                "remainder: {is: a.round() % 1000000}",
                "negated: {is: -(a - b).toFloat() / (2 * 3)}",
                "ofAverage: {is: a + c}")
            .model;

    assertThat(model.kpis())
        .filteredOn(Kpi::isAdditive)
        .map(Kpi::name)
        .containsExactly("a", "b", "net", "scaled", "negated");
  }

  @Test
  void aRangeIncludesItsBoundOnlyWithUpTo() throws Exception {
    Goal goal =
        withKpis(
                "a: {sum: x, ranges: [{upTo: 0, status: good}, {below: 10, status: warning},",
                "    {status: bad}]}")
            .model
            .kpis()
            .get(0)
            .goal();

    assertThat(goal.status(BigDecimal.ZERO)).isEqualTo(Goal.Status.GOOD);
    assertThat(goal.status(BigDecimal.ONE)).isEqualTo(Goal.Status.WARNING);
    assertThat(goal.status(BigDecimal.TEN)).isEqualTo(Goal.Status.BAD);
  }

  @Test
  void periodsAndGoalsAreRead() throws Exception {
    List<Kpi> kpis =
        withKpis(
                "a: {avg: span, period: last 30 days, target: 2 days, better: lower}",
                "b: {sum: x, period: {from: 2026-01-01, to: 2026-02-01}, unit: EUR,",
                "    ranges: [{below: 5, status: bad}, {status: good}]}")
            .model
            .kpis();

    assertThat(kpis.get(0).period()).isEqualTo(Period.parse("last 30 days"));
    assertThat(kpis.get(0).goal().status(new BigDecimal(172_800))).isEqualTo(Goal.Status.GOOD);
    assertThat(kpis.get(0).goal().status(new BigDecimal(172_801))).isEqualTo(Goal.Status.BAD);
    assertThat(kpis.get(1).period())
        .isEqualTo(Period.between("2026-01-01", "2026-02-01", ZoneId.of("UTC")));
    assertThat(kpis.get(1).goal().status(BigDecimal.ONE)).isEqualTo(Goal.Status.BAD);
    assertThat(kpis.get(1).unit()).isEqualTo("EUR");
  }

  @Test
  void aTaskDoneTwiceByTwoPeopleCreditsEachWithTheirOwnTime() throws Exception {
    ModelRun instance = withKpis("work: {sum: duration, over: steps, by: [activity, resource]}");
    instance.at("09:00").on(event("Check", "{}").lifecycle("start").resource("Ann").stepId("1"));
    instance.at("09:10").on(event("Check", "{}").lifecycle("START").resource("Bo").stepId("2"));
    instance.at("09:15").on(event("Check", "{}").lifecycle("Complete").stepId("2"));
    instance.at("10:00").on(event("Check", "{}").lifecycle("complete").stepId("1"));
    instance.at("11:00").on(event("File", "{}").lifecycle("complete"));

    assertThat(ModelRun.described(instance.stepShares))
        .containsExactly("work 300 09:15 [Check, Bo]", "work 3600 10:00 [Check, Ann]");
    assertThat(instance.shares()).isEmpty();
  }

  @Test
  void aStepHasTheFieldsOfItsCompletingEventAndTheInstancesValues() throws Exception {
    ModelRun instance =
        under(
            """
            events: {Pay: {fields: {amount: decimal, method: string}}}
            counters: {n: {add: any}}
            kpis:
              steps: {count: steps, by: [event.method]}
              paid: {sum: amount * n, over: steps, where: event.amount > 1}
            """);
    instance.on("Look", "{'method': 'ignored'}").on("Pay", "{'amount': 5, 'method': 'card'}");

    assertThat(ModelRun.described(instance.stepShares))
        .containsExactly("steps 1 09:00 [(none)]", "steps 1 09:00 [card]", "paid 10 09:00 []");
  }

  @Test
  void aFaultOnACompleteLeavesItsStepOpen() throws Exception {
    ModelRun instance = withKpis("k: {sum: duration + 60 / event.n, over: steps}");
    instance.on(event("A", "{}").lifecycle("start")).at("09:01");
    byte[] before = instance.bytes();

    assertThrows(
        RuleFailure.class, () -> instance.on(event("A", "{'n': 0}").lifecycle("complete")));
    assertThat(instance.bytes()).isEqualTo(before);
    instance.on(event("A", "{'n': 60}").lifecycle("complete"));
    assertThat(ModelRun.described(instance.stepShares)).containsExactly("k 61 09:01 []");
  }
}
