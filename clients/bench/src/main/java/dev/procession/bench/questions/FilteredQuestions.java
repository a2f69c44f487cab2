package dev.procession.bench.questions;

import static dev.procession.bench.questions.OrderYear.ORDERS;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import dev.procession.bench.questions.QuestionFigures.Timing;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Footprint;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A dashboard, a two-level table and a map under a filter, over HTTP and never from a shared
 * answer: with some orders, with ten times as many, and from the {@linkplain RowReference instance
 * rows}. Then how soon a change shows, what viewers cost, and how long the facts take to load anew.
 */
public final class FilteredQuestions implements Benchmark {
  private static final String DASHBOARD = "/processes/" + ORDERS;
  private static final int ORDERS_A_MESSAGE = 20;
  private static final int ORDERS_A_COMMIT = 2000;

  private final QuestionSizes sizes;

  /** An address that is timed, and the figures behind it from both sides. */
  private record Asked(
      String name,
      String address,
      OrderFilter filter,
      Function<OrderFilter, Map<String, BigDecimal>> server,
      Function<OrderFilter, Map<String, BigDecimal>> rows) {
    String words() {
      return name + ", " + filter.words;
    }
  }

  public FilteredQuestions(QuestionSizes sizes) {
    this.sizes = sizes;
  }

  @Override
  public QuestionFigures run(boolean quick, ResultPrinter output)
      throws IOException, SQLException, ModelException {
    sizes.check();
    int instances = sizes.instances(1_000_000, quick);
    Model model = Model.parse("orders.yaml", OrderYear.model());
    try (Rig rig = new Rig(settings -> settings);
        Connection database = rig.connect()) {
      rig.deploy(ORDERS, OrderYear.model());
      List<Asked> questions =
          questions(new ServerFigures(rig.api(), model.zone()), RowReference.on(database, model));
      ChangingOrder order = new ChangingOrder(rig);
      Instant end = Instant.now();
      int tenth = instances / 10;
      // The changing order is the first.
      long events = fill(rig, new OrderYear(ORDERS, end, 1, tenth - 1), output);
      // The compiler would otherwise slow the smaller size, and flatter the growth.
      time(rig, order, questions, output);
      double[] small = time(rig, order, questions, output);
      events += fill(rig, new OrderYear(ORDERS, end, tenth, instances - tenth), output);
      double[] large = time(rig, order, questions, output);
      Rig.expect("events", events + order.events(), rig.summary(ORDERS).path("events").asLong());
      Rig.expect("orders", instances, rig.kpi(ORDERS, "orders"));
      List<Timing> timings = new ArrayList<>();
      for (int each = 0; each < questions.size(); each++) {
        Asked asked = questions.get(each);
        double rows = timeReference(asked, sizes.runs(quick), output);
        long chosen = chosen(rig, asked.filter);
        timings.add(
            new Timing(asked.name, asked.filter.words, chosen, small[each], large[each], rows));
      }
      double[] fresh =
          DoubleStream.generate(() -> order.millisUntilShown(OrderFilter.VALUE.parameters))
              .limit(3L * sizes.reads())
              .toArray();
      output.note("Watching the dashboard ...");
      Audience audience = new Audience(rig, order, OrderFilter.VALUE.on(DASHBOARD), sizes);
      List<Audience.Load> loads =
          IntStream.of(0, 1, sizes.viewers()).mapToObj(audience::watch).toList();
      double file = mebibytes(rig.folder().resolve("facts"));
      Footprint footprint = new Footprint(rig.server());
      double peak = footprint.peakResidentMebibytes();
      double loadAnew = loadAnew(rig, output);
      return new QuestionFigures(
          instances,
          events,
          timings,
          loads,
          Quantiles.median().compute(fresh),
          Doubles.max(fresh),
          loadAnew,
          file,
          Math.max(peak, footprint.peakResidentMebibytes()));
    }
  }

  /** The dashboard without a filter comes first. */
  private static List<Asked> questions(ServerFigures server, RowReference rows) {
    List<Asked> all = new ArrayList<>();
    for (OrderFilter filter : OrderFilter.values()) {
      all.add(new Asked("Dashboard", DASHBOARD, filter, server::dashboard, rows::dashboard));
      if (filter != OrderFilter.NONE) {
        all.add(new Asked("Table", ServerFigures.TABLE, filter, server::table, rows::table));
        all.add(
            new Asked(
                "Map page",
                DASHBOARD + "/map",
                filter,
                server::mapAndVariants,
                rows::mapAndVariants));
        all.add(
            new Asked("API's map", ServerFigures.PROCESS + "/map", filter, server::map, rows::map));
      }
    }
    return all;
  }

  /** Sends whole orders in arrays, waits until the facts have them, and returns the events sent. */
  static long fill(Rig rig, OrderYear year, ResultPrinter output) throws SQLException {
    output.note("Filling up to %,d instances ...", year.first() + year.orders());
    long begun = System.nanoTime();
    long events = 0;
    try (Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      for (int from = 0; from < year.orders(); from += ORDERS_A_MESSAGE) {
        List<String> message =
            IntStream.range(from, Math.min(from + ORDERS_A_MESSAGE, year.orders()))
                .mapToObj(year::events)
                .flatMap(List::stream)
                .toList();
        producer.send("[" + String.join(",", message) + "]", null);
        events += message.size();
        if (from % ORDERS_A_COMMIT == 0) {
          producer.commit();
        }
      }
      producer.commit();
    }
    rig.awaitApplied();
    double applied = millisSince(begun) / 1000;
    // Otherwise PostgreSQL does this by itself while the questions are timed.
    rig.execute("VACUUM ANALYZE");
    rig.awaitFacts(ORDERS);
    output.note(
        "  Applied after %.0f s, in the facts after %.0f s", applied, millisSince(begun) / 1000);
    return events;
  }

  /** The median milliseconds of each question, after one read that is not timed. */
  private double[] time(Rig rig, ChangingOrder order, List<Asked> questions, ResultPrinter output) {
    SignedInReader reader = new SignedInReader(rig);
    double[] medians = new double[questions.size()];
    for (int each = 0; each < medians.length; each++) {
      Asked asked = questions.get(each);
      String address = asked.filter.on(asked.address);
      String count = String.format(Locale.ENGLISH, "id=\"count\">%,d ", chosen(rig, asked.filter));
      reader.visit(address);
      double[] millis = new double[sizes.reads()];
      for (int read = 0; read < millis.length; read++) {
        order.outdateAnswers();
        long begun = System.nanoTime();
        String answer = reader.visit(address);
        millis[read] = millisSince(begun);
        if (address.startsWith(DASHBOARD)
            && !(SignedInReader.isCurrent(answer) && answer.contains(count))) {
          throw new Failure("Expected %s to be current, and to count its instances.", address);
        }
      }
      medians[each] = Quantiles.median().compute(millis);
      output.note("  %s: %,.0f ms", asked.words(), medians[each]);
    }
    return medians;
  }

  private static double timeReference(Asked asked, int runs, ResultPrinter output) {
    double[] millis = new double[runs];
    for (int run = 0; run < runs; run++) {
      long begun = System.nanoTime();
      Map<String, BigDecimal> figures = asked.rows.apply(asked.filter);
      millis[run] = millisSince(begun);
      ServerFigures.expectSame(asked.words(), figures, asked.server.apply(asked.filter));
    }
    double median = Quantiles.median().compute(millis);
    output.note("  %s, from the rows: %,.0f ms", asked.words(), median);
    return median;
  }

  private static long chosen(Rig rig, OrderFilter filter) {
    return rig.api().get(filter.on(ServerFigures.PROCESS)).path("instances").asLong();
  }

  /** The seconds from when a server that has lost its file is ready until it answers again. */
  private static double loadAnew(Rig rig, ResultPrinter output) throws IOException {
    output.note("Loading the facts anew ...");
    rig.awaitApplied();
    String table = OrderFilter.VALUE.on(ServerFigures.TABLE);
    JsonNode before = rig.api().get(table).path("rows");
    MoreFiles.deleteDirectoryContents(
        rig.folder().resolve("facts"), RecursiveDeleteOption.ALLOW_INSECURE);
    rig.crash();
    long begun = System.nanoTime();
    rig.awaitFacts(ORDERS);
    double seconds = millisSince(begun) / 1000;
    if (!before.equals(rig.api().get(table).path("rows"))) {
      throw new Failure("Expected the same table from the facts that were loaded anew.");
    }
    return seconds;
  }

  private static double mebibytes(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.mapToLong(file -> file.toFile().length()).sum() / (double) (1 << 20);
    }
  }

  private static double millisSince(long begun) {
    return (System.nanoTime() - begun) / 1e6;
  }
}
