package dev.procession.bench.questions;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Footprint;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/**
 * The work queue by risk, never from a shared answer, where a tenth of the orders run. Then what
 * learning takes of the processors and the heap, and whether events wait for it.
 */
public record QueueCost(QuestionSizes sizes) implements Benchmark {
  private static final String PROCESS = "/api/processes/" + OrderYear.ORDERS;
  private static final Duration WATCHED = Duration.ofSeconds(60);
  private static final Duration BETWEEN_EVENTS = Duration.ofMillis(50);

  /** The median and the 99th percentile of some milliseconds. */
  public record Millis(double median, double high) {
    static Millis of(double[] all) {
      return new Millis(
          Quantiles.median().compute(all), Quantiles.percentiles().index(99).compute(all));
    }
  }

  /**
   * All that was measured.
   *
   * @param firstSeconds until the first answer after a restart, which learns and makes every
   *     forecast
   * @param heapMebibytes how much heap the whole server then has in use
   * @param event from its sending until a KPI counts it
   * @param restingPercent of one core, for the server and the database while nobody asks
   */
  public record Costs(
      long instances,
      long running,
      Millis page,
      Millis api,
      Millis byAge,
      double firstSeconds,
      double heapMebibytes,
      Millis event,
      Millis eventWhileLearning,
      double restingPercent)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of(
          "queueByRisk",
          api.median() / byAge.median(),
          "eventWhileLearning",
          eventWhileLearning.median() / event.median());
    }

    @Override
    public void print(ResultPrinter output) {
      output.line(
          "%,d instances, %,d of them running. Median and 99th percentile, in milliseconds:",
          instances, running);
      BiConsumer<String, Millis> line =
          (name, millis) ->
              output.line("  %-38s %,6.0f %,6.0f", name, millis.median(), millis.high());
      line.accept("The queue's page, by risk", page);
      line.accept("The API's queue, by risk", api);
      line.accept("The same by age", byAge);
      line.accept("An event until it counts", event);
      line.accept("The same while the server learns", eventWhileLearning);
      output.line(
          "After a restart, the first queue takes %.1f s, and the server then uses %.0f MiB of heap.",
          firstSeconds, heapMebibytes);
      output.line(
          "At rest, keeping all forecasts current, it takes %.1f%% of a core.", restingPercent);
    }
  }

  @Override
  public Costs run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    sizes.check();
    int instances = sizes.instances(1_000_000, quick);
    try (Rig rig = new Rig(settings -> settings)) {
      rig.deploy(OrderYear.ORDERS, OrderYear.model());
      ChangingOrder order = new ChangingOrder(rig);
      int waiting = instances * 7 / 100;
      sendWaiting(rig, waiting);
      FilteredQuestions.fill(
          rig, new OrderYear(OrderYear.ORDERS, Instant.now(), 1, instances - waiting - 1), output);
      JsonNode summary = rig.summary(OrderYear.ORDERS);
      Rig.expect("instances", instances, summary.path("instances").asLong());

      rig.crash();
      rig.awaitFacts(OrderYear.ORDERS);
      Footprint footprint = new Footprint(rig.server());
      long begun = System.nanoTime();
      checkOrder(Rig.patiently("the queue", () -> rig.api().get(PROCESS + "/queue?sort=-risk")));
      double first = (System.nanoTime() - begun) / 1e9;
      double heap = footprint.heapMebibytes();

      SignedInReader reader = new SignedInReader(rig);
      Millis page = time(order, () -> reader.visit("/processes/orders/queue?sort=-risk"));
      Millis api = time(order, () -> checkOrder(rig.api().get(PROCESS + "/queue?sort=-risk")));
      Millis byAge = time(order, () -> rig.api().get(PROCESS + "/queue?sort=-age"));
      output.note("Resting ...");
      double resting = footprint.processorPercent(quick ? WATCHED.dividedBy(3) : WATCHED);
      // The first run only warms the server up.
      events(rig, order, 200, () -> false);
      Millis event = events(rig, order, 200, () -> false);
      CompletableFuture<?> learning =
          CompletableFuture.runAsync(
              () -> rig.api().get(PROCESS + "/forecast/backtest"),
              work -> new Thread(work).start());
      Millis whileLearning = events(rig, order, 1, () -> !learning.isDone());
      learning.join();
      return new Costs(
          instances,
          summary.path("running").asLong(),
          page,
          api,
          byAge,
          first,
          heap,
          event,
          whileLearning,
          resting);
    }
  }

  /**
   * Orders that were paid in the last 40 hours. With those of the year that are open, a tenth run.
   */
  private static void sendWaiting(Rig rig, int orders) {
    Instant now = Instant.now();
    OrderYear like = new OrderYear(OrderYear.ORDERS, now, 0, orders);
    for (List<Integer> some : Iterables.partition(ContiguousSet.closedOpen(0, orders), 1000)) {
      rig.post(
          some.stream()
              .flatMap(
                  index ->
                      like
                          .untilPaid(
                              "W-" + index,
                              index,
                              now.minus(Duration.ofHours(3))
                                  .minus(
                                      Duration.ofHours(37).dividedBy(orders).multipliedBy(index)))
                          .stream())
              .toList());
    }
  }

  private static void checkOrder(JsonNode page) {
    List<Double> risks =
        Streams.stream(page.path("items")).map(item -> item.path("risk").asDouble(-1)).toList();
    // A risk may take a step between the sorting and the answer.
    boolean sorted =
        IntStream.range(1, risks.size()).allMatch(at -> risks.get(at) < risks.get(at - 1) + 0.1);
    if (risks.isEmpty() || risks.contains(-1.0) || !sorted) {
      throw new Failure("Expected the highest risks first, but found %s.", risks);
    }
  }

  private Millis time(ChangingOrder order, Runnable read) {
    read.run();
    double[] millis = new double[3 * sizes.reads()];
    for (int each = 0; each < millis.length; each++) {
      order.outdateAnswers();
      long begun = System.nanoTime();
      read.run();
      millis[each] = (System.nanoTime() - begun) / 1e6;
    }
    return Millis.of(millis);
  }

  private static Millis events(Rig rig, ChangingOrder order, int least, BooleanSupplier more) {
    List<Double> millis = new ArrayList<>();
    while (millis.size() < least || more.getAsBoolean()) {
      BigDecimal before = rig.kpi(OrderYear.ORDERS, "revenue");
      long begun = System.nanoTime();
      order.change();
      Rig.await(
          "the event to count", () -> rig.kpi(OrderYear.ORDERS, "revenue").compareTo(before) > 0);
      millis.add((System.nanoTime() - begun) / 1e6);
      Uninterruptibles.sleepUninterruptibly(BETWEEN_EVENTS);
    }
    return Millis.of(Doubles.toArray(millis));
  }
}
