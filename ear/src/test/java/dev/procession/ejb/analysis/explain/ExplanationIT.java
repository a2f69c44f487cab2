package dev.procession.ejb.analysis.explain;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.api.Event;
import dev.procession.ejb.analysis.Analyses;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.work.GenerationBuilder;
import dev.procession.ejb.work.ManualNode;
import dev.procession.engine.explain.Contrast;
import dev.procession.engine.explain.Finding;
import dev.procession.engine.explain.Split;
import dev.procession.engine.explain.Trait;
import dev.procession.engine.map.View;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A seeded log has one planted cause for each of its yes-or-no fields, and noise around them. */
@ExtendWith(ManualNode.Extension.class)
class ExplanationIT {
  private static final int INSTANCES = 900;
  private static final Instant BEGIN = Instant.parse("2020-01-01T00:00:00Z");
  private static final String MODEL =
      """
      fields: {region: string, by_value: boolean}
      events: {Rework: }
      metrics:
        region: {type: string, set: {any: event.region}}
        late: {type: boolean, set: {any: event.by_value}}
      counters: {reworks: {add: [Rework]}}
      kpis: {lateOnes: {title: Late, count: instances, where: late}}
      """;

  private final Random random = new Random(Integer.getInteger("procession.seed", 1));
  private ManualNode node;

  @Test
  void plantedCausesComeFirstAndOnceAndNeitherChanceNorIdsNorTheFilterExplainAnything(
      ManualNode fresh) throws Exception {
    begin(fresh);

    assertThat(causes("kpi", "lateOnes")).containsExactly("Region is A&B = 'Ü'");
    assertThat(causes("where", "data.by_amount=true")).containsExactly("Amount is at least 600");
    assertThat(causes("where", "data.by_activity=true")).containsExactly("Did Rework");
    assertThat(causes("where", "data.by_path=true"))
        .singleElement()
        .isIn("Went from Check to Pack", "Went from Pack to Bill", "Went from Bill to Close");
    assertThat(causes("where", "data.by_resource=true")).containsExactly("Involved Ann");
    assertThat(causes("where", "data.by_absence=true")).containsExactly("Contact has no value");
    assertThat(causes("where", "data.perfectly=true")).containsExactly("Supplier is S3");

    assertThat(causes("has", "Rework")).containsExactly("By activity is Yes");
    assertThat(causes("lacks", "Rework")).containsExactly("By activity is No");
    assertThat(causes("resource", "Ann")).containsExactly("By resource is Yes");
    assertThat(explain("where", "started<2020-01-10")).isEmpty();
    for (int lot = 0; lot < 3; lot++) {
      assertThat(explain("where", "data.lot=" + lot)).isEmpty();
    }
    assertThat(explain("search", "nobody")).isEmpty();
    assertThat(explain("has", "Open")).isEmpty();

    assertThat(node.get(Analyses.class).read(node.shown(), Filter.NONE, Suggestions::of))
        .map(Suggestions.Suggestion::words)
        .contains("Late", "Perfectly is Yes")
        .doesNotContain("Late is Yes", "By value is Yes");
  }

  private void begin(ManualNode fresh) throws ModelException {
    node = fresh;
    node.deploy(MODEL);
    while (!node.texts("SELECT building FROM process WHERE building IS NOT NULL").isEmpty()) {
      node.step(node.get(GenerationBuilder.class)::step);
    }
    node.store(
        node.clock().instant(),
        IntStream.range(0, INSTANCES).mapToObj(this::instance).flatMap(List::stream).toList());
    node.work();
  }

  private List<Event> instance(int number) {
    String region = List.of("North", "South", "West", "A&B = 'Ü'").get(random.nextInt(4));
    double amount = random.nextInt(100_000) / 100.0;
    int supplier = random.nextInt(6);
    boolean rework = random.nextInt(3) == 0;
    boolean packedFirst = random.nextInt(3) == 0;
    String clerk = List.of("Ann", "Bo", "Cy", "Di").get(random.nextInt(4));
    boolean contact = random.nextInt(3) > 0;
    Instant start = BEGIN.plusSeconds(1800L * number);
    String data =
        """
        {"region": "%s", "amount": %s, "supplier": "S%s", "contact": %s, "lot": %s, "noise": "n%s",
         "serial": %s, "reference": "R-%s", "epoch": %s, "day": "%s", "opened": "%s",
         "by_value": %s, "by_amount": %s, "by_activity": %s, "by_path": %s, "by_resource": %s,
         "by_absence": %s, "perfectly": %s}
        """
            .formatted(
                region,
                amount,
                supplier,
                contact ? "\"c" + number + '"' : null,
                random.nextInt(3),
                random.nextInt(60),
                5000 + number,
                number,
                start.getEpochSecond(),
                number / 48 + 1 + "/1/2020",
                start,
                mostly(region.startsWith("A")),
                mostly(amount >= 600),
                mostly(rework),
                mostly(packedFirst),
                mostly(clerk.equals("Ann")),
                mostly(!contact),
                supplier == 3);
    List<String> types = new ArrayList<>(List.of("Open", "Check", "Bill", "Pack", "Close"));
    if (packedFirst) {
      Collections.swap(types, 2, 3);
    }
    if (rework) {
      types.add(1, "Rework");
    }
    return IntStream.range(0, types.size())
        .mapToObj(
            step ->
                Event.of("test", number + "-" + step, types.get(step))
                    .process(ManualNode.PROCESS)
                    .subject("i" + number)
                    .time(start.plusSeconds(60L * step))
                    .resource(clerk)
                    .data(step == 0 ? data : null)
                    .build())
        .toList();
  }

  private boolean mostly(boolean cause) {
    return random.nextInt(10) < (cause ? 8 : 1);
  }

  private List<String> causes(String parameter, String value) {
    return explain(parameter, value).stream()
        .map(Finding::trait)
        .filter(trait -> trait.kind() != Trait.Kind.LENGTH)
        .map(trait -> trait.words(node.shown().model().vocabulary()))
        .toList();
  }

  /** Also checks that each filter in the answer chooses just the instances that were counted. */
  private List<Finding> explain(String parameter, String value) {
    return node.get(Analyses.class)
        .read(
            node.shown(),
            filter(ImmutableListMultimap.of(parameter, value)),
            analysis -> {
              List<Finding> findings = Explanation.of(analysis, View.EVENTS).findings();
              for (Finding finding : findings) {
                assertThat(finding.contrast())
                    .isEqualTo(
                        new Contrast(
                            count(analysis, finding.trait().parameters()),
                            count(analysis, ImmutableListMultimap.of())));
                for (Finding.Rate rate : finding.rates()) {
                  assertThat(rate.split()).isEqualTo(count(analysis, rate.parameters()));
                }
              }
              return findings;
            });
  }

  private Split count(Analysis analysis, ListMultimap<String, String> parameters) {
    Filter more = filter(parameters);
    return new Split(
        analysis.of(analysis.filter().and(more)).count(),
        analysis.of(analysis.filter().rest().and(more)).count());
  }

  private Filter filter(ListMultimap<String, String> parameters) {
    return FilterReader.read(node.shown().model().vocabulary(), parameters, BEGIN).whole();
  }
}
