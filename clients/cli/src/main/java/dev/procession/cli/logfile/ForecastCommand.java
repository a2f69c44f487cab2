package dev.procession.cli.logfile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.command.ListTable;
import dev.procession.cli.command.ModelFile;
import dev.procession.cli.command.Words;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.forecast.Backtest;
import dev.procession.engine.forecast.GivenLogs;
import dev.procession.engine.forecast.Past;
import dev.procession.engine.forecast.RiskScore;
import dev.procession.engine.logfile.LogFile;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.model.Model;
import dev.procession.engine.wording.Wording;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code procession forecast}. */
@Command(
    name = "forecast",
    description = {
      "Lists a process's running instances with their expected ends, the highest risk first.",
      "With --backtest, it tells how well forecasts would have done on held-back history."
    })
public final class ForecastCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Option(
      names = "--process",
      paramLabel = "NAME",
      description = "Needed unless the server or the log has just one.")
  private @Nullable String process;

  @Option(
      names = "--backtest",
      description = "Learn from the first 80%% of instances, and forecast the others.")
  private boolean backtest;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many instances to list. Default: 20.")
  private int limit = 20;

  @Option(
      names = "--events",
      paramLabel = "LOG",
      description = "For a backtest with no server: a log that 'import' reads.")
  private @Nullable String events;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "The model for that log. Without one, each instance ends at its last event.")
  private @Nullable String model;

  @Mixin private ReadingFlags flags = new ReadingFlags();
  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    refuseIf(limit < 1, "--limit: Expected a number from 1 on.");
    if (events != null) {
      refuseIf(!backtest, "--events needs --backtest.");
      print(Backtest.of(past(events), Long.MAX_VALUE));
      return ExitCode.OK;
    }
    refuseIf(
        model != null || !flags.given().isEmpty(),
        "--model, and the flags that say how a log is read, need --events.");
    Api api = server.api();
    String name =
        process != null
            ? process
            : only(
                api.list("/api/processes", 20).stream()
                    .map(each -> each.path("process").asText())
                    .toList());
    if (backtest) {
      print(
          new ObjectMapper()
              .convertValue(
                  api.get(Api.route("/api/processes/%s/forecast/backtest", name)), Backtest.class));
    } else {
      print(api.list(Api.route("/api/processes/%s/queue", name), limit));
    }
    return ExitCode.OK;
  }

  private void refuseIf(boolean wrong, String reason) {
    if (wrong) {
      throw new ParameterException(command.commandLine(), reason);
    }
  }

  private String only(List<String> processes) {
    if (processes.isEmpty()) {
      throw new Failure("There is no process yet.");
    }
    refuseIf(
        processes.size() > 1, "Name one of these with --process: " + String.join(", ", processes));
    return processes.get(0);
  }

  private Past past(String file) throws IOException {
    Model read =
        model == null
            ? Model.none(requireNonNullElse(process, "log"))
            : ModelFile.read(model).model();
    ImportOptions options =
        ReadingFlags.options(
            command, requireNonNullElse(process, read.process()), read.zone(), flags.given());
    GivenLogs logs = new GivenLogs(read, Instant.now());
    try (LogFile log = ReadingFlags.open(command, file, options)) {
      refuseIf(
          log.processes().size() > 1,
          "The log has several types of object. Choose one with --object-type.");
      long bad = log.read(batch -> batch.forEach(logs::add), row -> {}).badRows();
      if (bad > 0) {
        output.note("Left out %s. 'import --dry-run' names them.", Words.count(bad, "bad row"));
      }
    } catch (LogFileException e) {
      throw new Failure(e, "%s: %s", file, e.getMessage());
    }
    return logs.past();
  }

  private void print(Backtest test) {
    output.result(
        test,
        () -> {
          Backtest.End end = test.end();
          if (end == null && test.deadlines().isEmpty()) {
            output.line("There is too little history for a backtest.");
            return;
          }
          output.line(
              "Learned from %s, and tried on %s.",
              Words.count(test.learnedFrom(), "instance"),
              Words.count(test.heldBack(), "later one"));
          if (end != null) {
            if (test.stillRunning() > 0) {
              output.line(
                  "%,d of those still run, and are missing from the errors.", test.stillRunning());
            }
            output.line("The end, in %s:", Words.count(end.forecasts(), "forecast"));
            output.table(
                List.of(
                    List.of("  mean absolute error", length(end.error())),
                    List.of("  that of the mean after as many events", length(end.naiveError())),
                    List.of("  the 80% range held in", Wording.risk(end.rangeHeld()))));
          }
          test.deadlines().forEach(this::print);
        });
  }

  private void print(RiskScore score) {
    Double auc = score.auc();
    output.line(
        "The deadline '%s', in %s %s: AUC %s",
        score.trigger(),
        Words.count(score.forecasts(), "forecast"),
        score.waiting() ? "while no event came" : "just after an event",
        auc == null ? "unknown" : String.format(Locale.ROOT, "%.2f", auc));
    List<List<String>> rows = new ArrayList<>(List.of(List.of("  risk", "missed", "forecasts")));
    for (RiskScore.Band band : score.bands()) {
      rows.add(
          List.of(
              "  " + Math.round(100 * band.risk()) + "%",
              Wording.percent(band.missed(), band.forecasts()),
              Wording.number(band.forecasts())));
    }
    output.table(rows);
  }

  private void print(List<JsonNode> queue) {
    new ListTable(
            "No instance is running.",
            List.of(
                "instance",
                "stands at",
                "waiting",
                "time left",
                "risk",
                "expected end",
                "earliest",
                "latest"),
            item ->
                List.of(
                    item.path("id").asText(),
                    item.path("activity").asText(),
                    Wording.duration(item.path("waiting").decimalValue()),
                    item.hasNonNull("timeLeft")
                        ? Wording.duration(item.path("timeLeft").decimalValue())
                        : "-",
                    item.hasNonNull("risk") ? Wording.risk(item.path("risk").asDouble()) : "-",
                    time(item.at("/forecast/end")),
                    time(item.at("/forecast/earliest")),
                    time(item.at("/forecast/latest"))))
        .print(queue, output);
  }

  private static String time(JsonNode time) {
    return time.isTextual()
        ? Instant.parse(time.asText()).truncatedTo(ChronoUnit.SECONDS).toString()
        : "-";
  }

  /** Published figures are in days. */
  private static String length(double seconds) {
    double days = seconds / Duration.ofDays(1).toSeconds();
    return days >= 1
        ? String.format(Locale.ROOT, "%.2f days", days)
        : Wording.duration(BigDecimal.valueOf(seconds));
  }
}
