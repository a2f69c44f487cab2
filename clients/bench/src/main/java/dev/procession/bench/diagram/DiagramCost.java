package dev.procession.bench.diagram;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.api.Event;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.bench.rig.RunFigures;
import dev.procession.bench.throughput.Orders;
import dev.procession.cli.client.Api;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.event.CloudEvents;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Aligns a log's variants, drains a backlog with a diagram and without, and checks 20 parallel
 * branches.
 */
public record DiagramCost(@Nullable Path diagram, @Nullable Path log) implements Benchmark {
  private static final String PLAIN = "plain";
  private static final String DRAWN = "drawn";
  private static final String SHOWN = ", until shown";
  private static final int WIDE_INSTANCES = 100;

  /** Instances of 20 parallel branches, from their sending until the conformance has them all. */
  public record Wide(int swapped, int instances, long unaligned, double seconds) {}

  /**
   * All that was measured. Rates are in events a second.
   *
   * @param cold the first alignment in this JVM
   * @param warmSeconds the median of the later ones
   */
  public record Costs(
      Variants.Aligned cold,
      double warmSeconds,
      double plain,
      double drawn,
      double plainShown,
      double drawnShown,
      List<Wide> wide,
      Map<String, Collection<Double>> samples)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("diagram", drawn / plain, "diagramShown", drawnShown / plainShown);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line(
          "%,d variants with %,d deviations, %,d unaligned: %.2f s at first, and then %.2f s.",
          cold.variants(), cold.deviations(), cold.unaligned(), cold.seconds(), warmSeconds);
      String rate = "  %-22s %,7.0f without a diagram and %,7.0f with one: %.2f";
      output.line("A backlog of orders, in events a second, totals checked:");
      output.line(rate, "Until applied", plain, drawn, drawn / plain);
      output.line(rate, "Until the facts have it", plainShown, drawnShown, drawnShown / plainShown);
      output.line("20 parallel branches, until the conformance has all instances:");
      for (Wide each : wide) {
        output.line(
            "  %,d with %2d branches in the wrong order: %.1f s, and %,d met the bound",
            each.instances(), each.swapped(), each.seconds(), each.unaligned());
      }
    }
  }

  @Override
  public Costs run(boolean quick, ResultPrinter output)
      throws IOException, SQLException, BpmnException {
    if (diagram != null && log == null) {
      throw new Failure("Expected --log beside --diagram.");
    }
    Variants variants =
        diagram == null || log == null ? Variants.generated() : Variants.read(diagram, log);
    RunFigures samples = new RunFigures(output);
    Variants.Aligned cold = variants.align();
    for (int run = 0; run < 3; run++) {
      samples.add("aligning, milliseconds", 1000 * variants.align().seconds());
    }
    int events = quick ? 200_000 : 600_000;
    try (Rig rig = new Rig(settings -> settings)) {
      String model = Files.readString(Rig.inCheckout("examples/orders.yaml"));
      List.of(PLAIN, DRAWN)
          .forEach(
              process ->
                  rig.deploy(process, model.replace("process: orders", "process: " + process)));
      new FlatDiagram()
          .chain(
              "start",
              "Placed",
              "x1",
              "ItemAdded",
              "x2",
              "Paid",
              "x3",
              "Held",
              "Released",
              "x4",
              "Shipped",
              "Delivered",
              "end")
          .chain("x2", "x1")
          .chain("x2", "Discounted", "x1")
          .chain("x3", "x4")
          .deployTo(rig, DRAWN);
      output.note("Warming up ...");
      for (int run = 0; run <= (quick ? 1 : 3); run++) {
        for (String process : run % 2 == 0 ? List.of(PLAIN, DRAWN) : List.of(DRAWN, PLAIN)) {
          drain(
              rig,
              new Orders(process, "B" + run, events, Orders.Shape.PLAIN),
              run == 0 ? new RunFigures(output) : samples);
        }
      }
      Rig.expect(
          "conforming orders",
          rig.summary(DRAWN).path("instances").asLong(),
          conformance(rig, DRAWN).path("conforming").asLong());
      return new Costs(
          cold,
          samples.median("aligning, milliseconds") / 1000,
          samples.median(PLAIN),
          samples.median(DRAWN),
          samples.median(PLAIN + SHOWN),
          samples.median(DRAWN + SHOWN),
          List.of(wide(rig, 0), wide(rig, 2), wide(rig, 12)),
          samples.all());
    }
  }

  private static void drain(Rig rig, Orders orders, RunFigures samples) throws SQLException {
    BigDecimal revenue = rig.kpi(orders.process(), "revenue");
    long begun = orders.fill(rig, Producer.EVENTS, "event", () -> {});
    rig.awaitApplied();
    samples.add(orders.process(), orders.events() * 1e9 / (System.nanoTime() - begun));
    rig.awaitFacts(orders.process());
    samples.add(orders.process() + SHOWN, orders.events() * 1e9 / (System.nanoTime() - begun));
    Rig.expect("revenue", revenue.add(orders.revenue()), rig.kpi(orders.process(), "revenue"));
  }

  /** A swapped branch has two deviations, and an instance that met the bound must report none. */
  private static Wide wide(Rig rig, int swapped) {
    String process = "wide" + swapped;
    Variants.wide().deployTo(rig, process);
    Random random = new Random(swapped);
    List<String> events = new ArrayList<>();
    for (int instance = 0; instance < WIDE_INSTANCES; instance++) {
      List<String> steps = Variants.wideSteps(swapped, random);
      for (int step = 0; step < steps.size(); step++) {
        events.add(
            CloudEvents.write(
                Event.of("bench", "e" + step, steps.get(step))
                    .process(process)
                    .subject("I" + instance)
                    .time(Instant.EPOCH.plusSeconds(step))
                    .ends(step == steps.size() - 1)
                    .build()));
      }
    }
    long begun = System.nanoTime();
    rig.post(events);
    rig.awaitApplied();
    JsonNode found = conformance(rig, process);
    double seconds = (System.nanoTime() - begun) / 1e9;
    long unaligned = found.path("unaligned").asLong();
    Rig.expect(
        "deviating instances", swapped == 0 ? 0 : WIDE_INSTANCES, found.path("deviating").asLong());
    Rig.expect(
        "deviations",
        2L * swapped * (WIDE_INSTANCES - unaligned),
        found.path("deviations").asLong());
    return new Wide(swapped, WIDE_INSTANCES, unaligned, seconds);
  }

  private static JsonNode conformance(Rig rig, String process) {
    return Rig.patiently(
        "the conformance",
        () -> rig.api().get(Api.route("/api/processes/%s/conformance", process)));
  }
}
