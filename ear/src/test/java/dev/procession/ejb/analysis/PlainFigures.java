package dev.procession.ejb.analysis;

import static java.util.Comparator.comparing;
import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import dev.procession.ejb.store.Page;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Reading;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.AdHocKpis;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the figures of an analysis against a plain computation over the same instances. */
record PlainFigures(Analysis analysis, Model model, List<PlainInstance> instances) {
  private static final MathContext DIGITS = new MathContext(20);

  /** The KPIs that {@link #plain} knows. */
  static final String KPIS =
      """
      fields: {region: string, amount: decimal}
      events: {Z: }
      end: [Z]
      metrics:
        region: {type: string, set: {any: event.region}}
        amount: {type: decimal, set: {any: event.amount}}
      kpis:
        begun: {count: instances, by: [region]}
        done: {count: instances, at: ended}
        open: {count: open}
        positive: {count: instances, filter: [amount>0], by: [region]}
        share: {is: 100 * positive / begun}
        total: {sum: amount}
        mean: {avg: amount}
        least: {min: amount}
        most: {max: amount}
        spread: {stddev: amount}
        high: {p90: amount}
        runs: {count: steps, by: [activity]}
      """;

  void check(Interval interval) {
    checkLists();
    checkMap();
    analysis.kpis().expect(model.kpis());
    KpiReader reader = new KpiReader(analysis.kpis(), model.zone(), interval.to());
    List<Kpi> kpis = new ArrayList<>(model.kpis());
    List.of("median", "sum", "distinct")
        .forEach(function -> kpis.add(AdHocKpis.of(model.vocabulary(), function, "data.amount")));
    for (Kpi kpi : kpis) {
      assertThat(text(reader.value(kpi, interval).value()))
          .as(kpi.name())
          .isEqualTo(text(plain(kpi, instances, interval)));
      CalendarUnit step = CalendarUnit.values()[(int) (interval.to().getEpochSecond() / 3600 % 3)];
      for (Reading.Point point : reader.series(kpi, interval, step)) {
        Instant end = Comparators.min(interval.to(), step.next(point.start(), model.zone()));
        Interval part = new Interval(Comparators.max(interval.from(), point.start()), end);
        assertThat(text(point.value()))
            .as("%s on %s", kpi.name(), part)
            .isEqualTo(text(plain(kpi, instances, part)));
      }
      checkGroups(kpi, interval);
    }
  }

  private void checkGroups(Kpi kpi, Interval interval) {
    Map<List<String>, String> expected = new HashMap<>();
    instances.stream()
        .filter(each -> isBehind(kpi, each, interval))
        .collect(
            groupingBy(each -> List.of(each.member("region"), each.member(RandomLog.ODD_FIELD))))
        .forEach(
            (members, some) ->
                expected.put(members, text(plain(kpi, some, interval)) + " of " + some.size()));
    assertThat(
            analysis
                .kpis()
                .groups(kpi, interval, List.of("region", "data." + RandomLog.ODD_FIELD))
                .stream()
                .collect(
                    toMap(
                        Breakdowns.Group::members,
                        group -> text(group.value()) + " of " + group.instances())))
        .as(kpi.name())
        .isEqualTo(expected);
  }

  private static boolean isBehind(Kpi kpi, PlainInstance each, Interval interval) {
    boolean started = interval.contains(each.started());
    return switch (kpi.name()) {
      case "begun", "share" -> started;
      case "done" -> each.ended() != null && interval.contains(each.ended());
      case "open" ->
          each.started().isBefore(interval.to())
              && (each.ended() == null || !each.ended().isBefore(interval.to()));
      case "positive" -> started && each.amount() != null && each.amount().signum() > 0;
      case "runs" -> each.events().stream().anyMatch(done -> interval.contains(done.time()));
      default -> started && each.amount() != null;
    };
  }

  private BigDecimal plain(Kpi kpi, List<PlainInstance> some, Interval interval) {
    List<PlainInstance> behind =
        some.stream().filter(each -> isBehind(kpi, each, interval)).toList();
    List<BigDecimal> amounts =
        behind.stream().map(PlainInstance::amount).filter(Objects::nonNull).sorted().toList();
    BigDecimal count = BigDecimal.valueOf(behind.size());
    return switch (kpi.name()) {
      case "begun", "done", "open", "positive" -> count;
      case "runs" ->
          BigDecimal.valueOf(
              behind.stream()
                  .flatMap(each -> each.events().stream())
                  .filter(done -> interval.contains(done.time()))
                  .count());
      case "share" ->
          behind.isEmpty()
              ? null
              : plain(model.kpi("positive").orElseThrow(), some, interval)
                  .movePointRight(2)
                  .divide(count, MathContext.DECIMAL64);
      case "total", "sum(data.amount)" -> sum(amounts);
      case "distinct(data.amount)" -> BigDecimal.valueOf(new TreeSet<>(amounts).size());
      case "mean" -> mean(amounts);
      case "least" -> percentile(amounts, 0);
      case "most" -> percentile(amounts, 100);
      case "high" -> percentile(amounts, 90);
      case "median(data.amount)" -> percentile(amounts, 50);
      case "spread" -> deviation(amounts);
      default -> throw new AssertionError(kpi.name());
    };
  }

  private void checkLists() {
    assertThat(analysis.count()).isEqualTo(instances.size());
    Comparator<PlainInstance> largestFirst =
        comparing(PlainInstance::amount, nullsLast(reverseOrder()));
    InstanceOrder order = new InstanceOrder(model.vocabulary().column("amount"), true);
    assertThat(Page.all(17, paging -> analysis.ids(order, paging)))
        .containsExactlyElementsOf(
            instances.stream()
                .sorted(largestFirst.thenComparing(PlainInstance::id, reverseOrder()))
                .map(PlainInstance::id)
                .toList());

    Summary summary = analysis.summary();
    List<BigDecimal> spans = instances.stream().map(PlainInstance::span).sorted().toList();
    assertThat(
            List.of(summary.running(), summary.events(), summary.activities(), summary.variants()))
        .containsExactly(
            instances.stream().filter(each -> each.ended() == null).count(),
            instances.stream().mapToLong(each -> each.events().size()).sum(),
            instances.stream().flatMap(each -> each.activities().stream()).distinct().count(),
            instances.stream().map(PlainInstance::activities).distinct().count());
    assertThat(
            text(
                summary.span().avg(),
                summary.span().median(),
                summary.span().min(),
                summary.span().max()))
        .isEqualTo(
            text(mean(spans), percentile(spans, 50), percentile(spans, 0), percentile(spans, 100)));

    List<BigDecimal> amounts =
        instances.stream().map(PlainInstance::amount).filter(Objects::nonNull).toList();
    List<Distribution.Bin> bins = analysis.distribution("amount").histogram();
    assertThat(bins.stream().mapToLong(Distribution.Bin::instances).sum())
        .isEqualTo(amounts.size());
    bins.forEach(
        bin ->
            assertThat(amounts)
                .filteredOn(each -> each.compareTo(bin.from()) >= 0 && each.compareTo(bin.to()) < 0)
                .hasSize((int) bin.instances()));
    assertThat(
            analysis.offers().values("data.region", "", 10).stream()
                .collect(toMap(Offers.Offer::value, Offers.Offer::instances)))
        .isEqualTo(
            instances.stream()
                .collect(groupingBy(each -> each.member("region"), Collectors.counting())));
  }

  private void checkMap() {
    ListMultimap<List<String>, BigDecimal> waits = ArrayListMultimap.create();
    for (PlainInstance instance : instances) {
      for (int index = 1; index < instance.events().size(); index++) {
        PlainInstance.Done from = instance.events().get(index - 1);
        PlainInstance.Done to = instance.events().get(index);
        waits.put(
            List.of(from.activity(), to.activity()), PlainInstance.seconds(from.time(), to.time()));
      }
    }
    ProcessMap map = analysis.map(View.EVENTS);
    assertThat(
            map.edges().stream()
                .collect(
                    toMap(
                        edge -> List.of(edge.from(), edge.to()),
                        edge -> edge.count() + " " + text(edge.totalWait(), edge.medianWait()))))
        .isEqualTo(
            Maps.transformValues(
                waits.asMap(),
                all ->
                    all.size()
                        + " "
                        + text(sum(all), percentile(all.stream().sorted().toList(), 50))));
    assertThat(
            map.nodes().stream().collect(toMap(ProcessMap.Node::activity, ProcessMap.Node::count)))
        .isEqualTo(
            instances.stream()
                .flatMap(each -> each.activities().stream())
                .collect(groupingBy(name -> name, Collectors.counting())));
    assertThat(
            Maps.filterKeys(analysis.reach(View.EVENTS), mark -> mark.kind() == MapKind.ACTIVITY))
        .isEqualTo(
            instances.stream()
                .flatMap(each -> each.activities().stream().distinct())
                .collect(
                    groupingBy(name -> Mark.of(MapKind.ACTIVITY, name), Collectors.counting())));
    assertThat(map.ends())
        .isEqualTo(
            instances.stream()
                .collect(
                    groupingBy(
                        each -> Iterables.getLast(each.activities()), Collectors.counting())));

    List<String> expected = new ArrayList<>();
    instances.stream()
        .collect(groupingBy(PlainInstance::activities))
        .forEach(
            (activities, some) -> {
              List<BigDecimal> spans = some.stream().map(PlainInstance::span).sorted().toList();
              expected.add(
                  activities + " " + some.size() + " " + text(mean(spans), percentile(spans, 50)));
            });
    assertThat(Page.all(40, paging -> analysis.variants(View.EVENTS, paging)))
        .map(
            each ->
                each.activities()
                    + " "
                    + each.instances()
                    + " "
                    + text(each.span().avg(), each.span().median()))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  private static BigDecimal sum(Collection<BigDecimal> values) {
    return values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static BigDecimal mean(List<BigDecimal> values) {
    return values.isEmpty() ? null : sum(values).divide(BigDecimal.valueOf(values.size()), DIGITS);
  }

  private static BigDecimal deviation(List<BigDecimal> values) {
    if (values.size() < 2) {
      return null;
    }
    MathContext ample = new MathContext(200);
    BigDecimal mean = sum(values).divide(BigDecimal.valueOf(values.size()), ample);
    BigDecimal squares = sum(values.stream().map(each -> each.subtract(mean).pow(2)).toList());
    return squares
        .divide(BigDecimal.valueOf(values.size() - 1L), MathContext.DECIMAL128)
        .sqrt(DIGITS);
  }

  private static BigDecimal percentile(List<BigDecimal> sorted, int percent) {
    if (sorted.isEmpty()) {
      return null;
    }
    BigDecimal place = BigDecimal.valueOf((sorted.size() - 1L) * percent, 2);
    BigDecimal below = sorted.get(place.intValue());
    BigDecimal above = sorted.get(place.setScale(0, RoundingMode.CEILING).intValue());
    return below.add(above.subtract(below).multiply(place.remainder(BigDecimal.ONE)));
  }

  private static String text(BigDecimal... numbers) {
    return Stream.of(numbers)
        .map(each -> each == null ? "absent" : each.stripTrailingZeros().toPlainString())
        .collect(joining(" "));
  }
}
