package dev.procession.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.conformance.Sketch;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.model.firing.Firing;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConformsTest {
  private static final String ALERTING =
      """
      events: {Shipped: , Placed: }
      end: Shipped
      endAfter: 1 hour
      triggers:
        astray: {if: not conforms, alert: Astray}
      kpis:
        clean: {count: instances, filter: conforms=yes, where: conforms}
      """;

  private static Diagram diagram(String chain, String definition) {
    return Sketch.diagram(Sketch.file(Sketch.graph(chain)), definition);
  }

  private static ModelRun under(String yaml, Diagrams diagrams) throws ModelException {
    return new ModelRun(Model.parse("m.yaml", "process: p\n" + yaml, KpiEdits.NONE, diagrams));
  }

  private static ModelRun under(String chain) throws ModelException {
    return under(ALERTING, new Diagrams(diagram(chain, ""), List.of()));
  }

  @Test
  void aTriggerFiresOnceAtTheFirstWrongStep() throws ModelException {
    ModelRun run = under("s>Placed>Paid>Packed>Shipped>e").on("Placed");
    assertThat(run.shares()).containsExactly("clean 1 09:00 []");

    run.at("09:10").on("Packed").at("09:20").on("Shipped");

    assertThat(run.firings).extracting(Firing::time).containsExactly(ModelRun.time("09:10"));
    assertThat(run.shares()).isEmpty();
  }

  @Test
  void anEndThatComesTooEarlyFiresItToo() throws ModelException {
    assertThat(under("s>Placed>Shipped>Billed>e").on("Placed").on("Shipped").get("astray"))
        .isEqualTo("1");
    assertThat(under("s>Placed>Shipped>e").on("Placed").until("10:00").get("astray"))
        .isEqualTo("1");
    assertThat(under("s>Placed>Shipped>e").on("Placed").on("Shipped").get("astray")).isEqualTo("0");
  }

  @Test
  void withoutADiagramItIsAbsent() throws ModelException {
    ModelRun run = ModelRun.under(ALERTING).on("Shipped");

    assertThat(run.values.conforms()).isNull();
    assertThat(run.firings).isEmpty();
  }

  @Test
  void aModelMayUseTheWordForItsOwnEnds() throws ModelException {
    Diagrams diagrams = new Diagrams(diagram("s>A>e", ""), List.of());

    assertThat(
            under("metrics: {verdict: {type: string, cases: {value: conforms}}}", diagrams)
                .on("A")
                .get("verdict"))
        .isEqualTo("conforms");
    ModelRun own =
        under(
            "counters: {conforms: {add: any}}\nmetrics: {twice: {type: integer, is: 2 * conforms}}",
            diagrams);
    assertThat(own.on("A").get("twice")).isEqualTo("2");
    assertThat(own.values.conforms()).isTrue();
  }

  @Test
  void anInstanceIsHeldToTheDefinitionThatItRunsOn() throws ModelException {
    List<Diagram> definitions = List.of(diagram("s>A>B>e", "v1"), diagram("s>B>A>e", "v2"));
    Diagrams sent = new Diagrams(null, definitions);

    assertThat(under("", sent).on(step("A", "v1")).values.conforms()).isTrue();
    assertThat(under("", sent).on(step("A", "v2")).values.conforms()).isFalse();
    assertThat(under("", sent).on("B").values.conforms()).isTrue();
    assertThat(under("", sent).on(step("A", "v3")).values.conforms()).isNull();
    assertThat(under("", sent).on(step("A", "v1")).on(step("A", "v2")).values.conforms()).isNull();
    assertThat(
            under("", new Diagrams(diagram("s>Z>e", ""), definitions))
                .on(step("A", "v1"))
                .values
                .conforms())
        .isFalse();
  }

  private static Event.Builder step(String type, String definition) {
    return Event.of("engine", "1", type).extension(DefinitionEvent.ATTRIBUTE, definition);
  }
}
