package dev.procession.cli.logfile;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.command.Words;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.logfile.ImportReport;
import java.time.Duration;
import java.util.List;

/**
 * The result of an import.
 *
 * @param added how many of its events were new
 * @param present how many the process had already
 * @param summary the process's summary, as the API gives it
 * @param url of the process's page
 */
public record Imported(
    @JsonUnwrapped ImportReport report, long added, long present, JsonNode summary, String url) {

  /** The file's format, and the flags that name the columns that were used. */
  static String readAs(ImportReport report) {
    return report.columns().entrySet().stream()
        .map(flag -> " --" + flag.getKey() + " '" + flag.getValue() + "'")
        .collect(joining("", report.format() + (report.columns().isEmpty() ? "" : ", with"), ""));
  }

  void print(ResultPrinter output) {
    output.line("Read %s from %s.", Words.count(report.events(), "event"), readAs(report));
    report.notes().forEach(note -> output.line("%s", note));
    if (report.badRows() > 0) {
      output.line("Left out %s.", Words.count(report.badRows(), "bad row"));
    }
    output.line(
        "Of these events, %,d %s new and %,d %s there already.",
        added, added == 1 ? "was" : "were", present, present == 1 ? "was" : "were");
    output.line("");
    JsonNode span = summary.path("span");
    output.table(
        List.of(
            row("instances"),
            row("running"),
            row("events"),
            row("activities"),
            row("variants"),
            List.of(
                "span",
                "average %s, median %s%s, shortest %s, longest %s"
                    .formatted(
                        duration(span.path("avg")),
                        span.path("approximate").asBoolean() ? "≈ " : "",
                        duration(span.path("median")),
                        duration(span.path("min")),
                        duration(span.path("max"))))));
    output.line("");
    if (summary.path("parked").asLong() > 0) {
      output.line(
          "Parked, and counted only up to their fault: %s. See 'procession parked'.",
          Words.count(summary.path("parked").asLong(), "instance"));
    }
    output.line("%s", url);
  }

  private List<String> row(String name) {
    return List.of(name, String.format("%,d", summary.path(name).asLong()));
  }

  private static String duration(JsonNode seconds) {
    Duration time = Duration.ofSeconds(Math.round(seconds.asDouble()));
    if (time.toDays() > 0) {
      return time.toDays() + " d " + time.toHoursPart() + " h";
    }
    return time.toHours() > 0
        ? time.toHours() + " h " + time.toMinutesPart() + " min"
        : (time.toMinutes() > 0 ? time.toMinutes() + " min " : "") + time.toSecondsPart() + " s";
  }
}
