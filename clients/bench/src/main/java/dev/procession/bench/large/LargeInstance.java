package dev.procession.bench.large;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Numbered;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Api;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.Map;

/** One instance of 10,000 events and one of 100,000, in order and in reverse. */
public final class LargeInstance implements Benchmark {
  private static final int SMALL = 10_000;
  private static final int LARGE = 100_000;

  private int instances;

  /**
   * One instance, from its first event sent to its last applied.
   *
   * @param neighbours how many other instances were sent an event and showed it meanwhile
   * @param slowestNeighbour the longest that one of those took, in seconds
   */
  public record Run(int events, double seconds, int neighbours, double slowestNeighbour) {}

  /** Both sizes in one order. */
  public record Pair(Run small, Run large) {
    double ratio() {
      return large.seconds() / small.seconds();
    }

    void print(String order, ResultPrinter output) {
      output.line(
          "  %-10s %5.2f s and %5.2f s: %.1f times. %d other instances showed meanwhile, each in %.2f s.",
          order,
          small.seconds(),
          large.seconds(),
          ratio(),
          large.neighbours(),
          large.slowestNeighbour());
    }
  }

  /** Both orders. */
  public record Times(Pair inOrder, Pair reversed) implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("largeInOrder", inOrder.ratio(), "largeReversed", reversed.ratio());
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("One instance of %,d events and one of %,d, checksums checked:", SMALL, LARGE);
      inOrder.print("In order", output);
      reversed.print("In reverse", output);
    }
  }

  @Override
  public Times run(boolean quick, ResultPrinter output) throws IOException {
    try (Rig rig = new Rig(settings -> settings)) {
      rig.deploy(Numbered.PROCESS, Numbered.MODEL);
      output.note("Warming up ...");
      time(rig, 5 * SMALL, false);
      time(rig, 5 * SMALL, true);
      return new Times(
          new Pair(time(rig, SMALL, false), time(rig, LARGE, false)),
          new Pair(time(rig, SMALL, true), time(rig, LARGE, true)));
    }
  }

  private Run time(Rig rig, int events, boolean reversed) {
    String id = "large-" + ++instances;
    try (Neighbours neighbours = new Neighbours(rig, id);
        Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      long begun = System.nanoTime();
      for (int i = 1; i <= events; i++) {
        producer.send(Numbered.event(id, reversed ? events + 1 - i : i), id);
      }
      producer.commit();
      Rig.await(id, () -> instance(rig, id).path("events").asInt() >= events);
      double seconds = (System.nanoTime() - begun) / 1e9;
      Rig.expect(
          "the checksum",
          Numbered.checksum(id, events),
          instance(rig, id).path("values").path("checksum").asLong());
      DoubleSummaryStatistics waits = neighbours.stop();
      return new Run(events, seconds, (int) waits.getCount(), waits.getMax());
    }
  }

  /** An instance of the numbered process, or a missing node while it has no row. */
  static JsonNode instance(Rig rig, String id) {
    return rig.api().find(Api.route("/api/processes/%s/instances/%s", Numbered.PROCESS, id));
  }
}
