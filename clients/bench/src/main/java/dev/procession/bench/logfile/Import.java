package dev.procession.bench.logfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.parquet.ParquetRows;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A log through {@code import} and its events through JMS, and then a file ten times as large. Each
 * is timed from its first byte until its last event is applied, on one server.
 *
 * @param given a log that needs no flags, or null to generate one
 */
public record Import(@Nullable Path given) implements Benchmark {
  /** As many as the public log of road traffic fines has. */
  private static final int EVENTS = 561_470;

  private static final int QUICK_EVENTS = 150_000;
  private static final int WARM_UP = 100_000;
  private static final int TENFOLD = 10;

  /** How long so many events took. */
  public record Run(long events, double seconds) {
    double rate() {
      return events / seconds;
    }
  }

  /**
   * The runs.
   *
   * @param generated the same as {@code imported}, unless a log was given
   */
  public record Runs(String log, int heapMib, Run imported, Run jms, Run generated, Run tenfold)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of(
          "importToJms", imported.rate() / jms.rate(),
          "importTenfold", tenfold.seconds / generated.seconds);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("Importing %s with %d MiB of heap in the client, totals checked:", log, heapMib);
      print(output, "Imported", imported);
      print(output, "The same over JMS", jms);
      print(output, "A generated log", generated);
      print(output, "Ten times as large", tenfold);
      output.line(
          "  Import is %.2f times as fast as JMS, and ten times the events take %.1f times as long.",
          imported.rate() / jms.rate(), tenfold.seconds / generated.seconds);
    }

    private static void print(ResultPrinter output, String name, Run run) {
      output.line(
          "  %-19s %,10d events in %6.1f s, %,7.0f a second",
          name, run.events, run.seconds, run.rate());
    }
  }

  @Override
  public Runs run(boolean quick, ResultPrinter output) throws IOException, InterruptedException {
    int events = quick ? QUICK_EVENTS : EVENTS;
    try (Rig rig = new Rig(settings -> settings)) {
      output.note("Warming up ...");
      Path warmUp = generate(rig, WARM_UP);
      load(rig, warmUp, "warm-imported");
      send(rig, warmUp, "warm-sent");

      Path small = generate(rig, events);
      Path log = given == null ? small : given;
      Run imported = load(rig, log, "imported");
      Run jms = send(rig, log, "sent");
      for (String count : List.of("instances", "events", "activities", "variants")) {
        Rig.expect(
            count + " over JMS",
            rig.summary("imported").path(count).asLong(),
            rig.summary("sent").path(count).asLong());
      }
      output.note("Imported %,.0f events a second, and sent %,.0f", imported.rate(), jms.rate());

      Run generated = given == null ? imported : load(rig, small, "generated");
      Run tenfold = load(rig, generate(rig, TENFOLD * events), "tenfold");
      Rig.expect("the large file's events", TENFOLD * events, tenfold.events);
      String name = given == null ? "a generated log" : given.getFileName().toString();
      return new Runs(name, SmallClient.HEAP_MIB, imported, jms, generated, tenfold);
    }
  }

  private static Path generate(Rig rig, int events) throws IOException {
    return GeneratedLog.write(rig.folder().resolve(events + ".xes.gz"), events);
  }

  private static Run load(Rig rig, Path log, String process)
      throws IOException, InterruptedException {
    long begun = System.nanoTime();
    JsonNode result = SmallClient.load(rig, log, process, List.of());
    return checked(rig, process, result.path("events").asLong(), begun);
  }

  /** The messages are written beforehand, so JMS is spared the reading of the log. */
  private static Run send(Rig rig, Path log, String process) throws IOException {
    Path messages = rig.folder().resolve(process + ".jsonl");
    long events;
    try (LogFile file =
            LogFile.open(
                log, ImportOptions.of(process, ImportOptions.UTC, Map.of()), ParquetRows::new);
        PrintWriter out = new PrintWriter(Files.newBufferedWriter(messages))) {
      events =
          file.read(
                  batch -> batch.stream().map(CloudEvents::write).forEach(out::println), bad -> {})
              .events();
    }
    try (Stream<String> lines = Files.lines(messages);
        Producer producer = new Producer(rig.server().broker(), Producer.EVENTS)) {
      long begun = System.nanoTime();
      lines.forEach(line -> producer.send(line, null));
      producer.commit();
      rig.awaitApplied();
      return checked(rig, process, events, begun);
    }
  }

  private static Run checked(Rig rig, String process, long events, long begun) {
    Run run = new Run(events, (System.nanoTime() - begun) / 1e9);
    Rig.expect("the events of " + process, events, rig.summary(process).path("events").asLong());
    return run;
  }
}
