package dev.procession.cli.logfile;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** A mixin with the flags that say how a log is read. An upload has the same as parameters. */
final class ReadingFlags {
  private final Map<String, List<String>> given = new LinkedHashMap<>();

  /** Their values, by their names without the dashes. */
  Map<String, List<String>> given() {
    return given;
  }

  @Option(names = "--instance", paramLabel = "COLUMN", description = "The instance's ID.")
  void instance(String column) {
    put("instance", column);
  }

  @Option(names = "--type", paramLabel = "COLUMN", description = "What happened: the activity.")
  void type(String column) {
    put("type", column);
  }

  @Option(names = "--time", paramLabel = "COLUMN", description = "When it happened, or ended.")
  void time(String column) {
    put("time", column);
  }

  @Option(names = "--start", paramLabel = "COLUMN", description = "When it started.")
  void start(String column) {
    put("start", column);
  }

  @Option(
      names = "--date",
      paramLabel = "COLUMN",
      description = "The day, where the times have none.")
  void date(String column) {
    put("date", column);
  }

  @Option(
      names = "--start-date",
      paramLabel = "COLUMN",
      description = "The day of the start, if not that of --date.")
  void startDate(String column) {
    put("start-date", column);
  }

  @Option(names = "--lifecycle", paramLabel = "COLUMN", description = "Start or complete.")
  void lifecycle(String column) {
    put("lifecycle", column);
  }

  @Option(names = "--resource", paramLabel = "COLUMN", description = "Who did it.")
  void resource(String column) {
    put("resource", column);
  }

  @Option(names = "--step", paramLabel = "COLUMN", description = "Which run of the activity it is.")
  void step(String column) {
    put("step", column);
  }

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "The zone of times that have none. Default: the model's, or UTC.")
  void zone(String name) {
    put("zone", name);
  }

  @Option(
      names = "--time-format",
      paramLabel = "FORMAT",
      description =
          "day-first, month-first, epoch-seconds, epoch-millis, excel, or a pattern such as"
              + " 'dd/MM/yyyy HH:mm'.")
  void timeFormat(String format) {
    put("time-format", format);
  }

  @Option(
      names = "--locale",
      paramLabel = "LANGUAGE",
      description = "The language of months' names, such as es or de. Default: English.")
  void locale(String language) {
    put("locale", language);
  }

  @Option(
      names = "--missing",
      paramLabel = "TEXT",
      description = "What stands for an absent value. May be repeated.")
  void missing(List<String> texts) {
    given.put("missing", List.copyOf(texts));
  }

  @Option(names = "--decimal", paramLabel = "MARK", description = "comma or point.")
  void decimal(String mark) {
    put("decimal", mark);
  }

  @Option(names = "--encoding", paramLabel = "NAME", description = "Default: UTF-8.")
  void encoding(String name) {
    put("encoding", name);
  }

  @Option(names = "--entry", paramLabel = "NAME", description = "The file to take from a zip.")
  void entry(String name) {
    put("entry", name);
  }

  @Option(
      names = "--sheet",
      paramLabel = "NAME",
      description = "The sheet to take from a workbook, by its name or its place from 1.")
  void sheet(String name) {
    put("sheet", name);
  }

  private void put(String flag, String value) {
    given.put(flag, List.of(value));
  }
}
