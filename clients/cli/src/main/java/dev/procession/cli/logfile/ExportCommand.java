package dev.procession.cli.logfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.Failure;
import dev.procession.engine.logfile.export.LogFormat;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code procession export}. */
@Command(name = "export", description = "Writes a process's events, or its instances, to a file.")
public final class ExportCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "Compressed if it ends in .gz. Default: standard output.")
  private String file = "-";

  @Option(names = "--process", paramLabel = "NAME", required = true, description = "The process.")
  private String process = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, parquet, xes or cloudevents. Default: by the file's name, or csv.")
  private @Nullable LogFormat format;

  @Option(names = "--instances", description = "A row for each instance, in place of the events.")
  private boolean instances;

  @Option(
      names = "--status",
      paramLabel = "STATUS",
      description = "Only instances that are running, completed or parked.")
  private String status = "";

  @Option(
      names = "--search",
      paramLabel = "TEXT",
      description = "Only instances with this in their ID.")
  private String search = "";

  @Option(
      names = "--filter",
      paramLabel = "NAME=VALUE",
      description = "A part of a filter, such as has=Paid or 'where=total>100'. May be repeated.")
  private List<String> filter = List.of();

  @Option(names = "--bom", description = "Begin with a byte-order mark, for Excel.")
  private boolean byteOrderMark;

  @Mixin private ServerOptions server = new ServerOptions();

  @Override
  public Integer call() throws IOException {
    OutputFile outputFile = new OutputFile(file, command.commandLine().getOut());
    LogFormat chosen = format == null ? formatOf(outputFile) : format;
    if (byteOrderMark && !chosen.isText()) {
      throw new ParameterException(command.commandLine(), "--bom does not go with Parquet.");
    }
    String route =
        route(chosen) + "format=" + Ascii.toLowerCase(chosen.name()) + "&bom=" + byteOrderMark;
    try (InputStream content = server.api().download(route)) {
      if (chosen.isText()) {
        outputFile.receive(content);
      } else {
        outputFile.receiveBytes(content);
      }
    } catch (IOException e) {
      throw new Failure(e, "The export failed before its end (%s).", Failure.describe(e));
    }
    return ExitCode.OK;
  }

  /** Ends where another parameter can follow. */
  private String route(LogFormat chosen) {
    if (instances && chosen != LogFormat.CSV && chosen != LogFormat.PARQUET) {
      throw new ParameterException(
          command.commandLine(), "Instances are exported only as CSV or Parquet.");
    }
    StringBuilder route =
        new StringBuilder(
            Api.route("/api/processes/%s/export/%s?", process, instances ? "instances" : "events"));
    for (String part : Iterables.concat(List.of("status=" + status, "search=" + search), filter)) {
      List<String> halves = Splitter.on('=').limit(2).splitToList(part);
      if (halves.size() < 2) {
        throw new ParameterException(
            command.commandLine(),
            "Expected a --filter such as has=Paid, but found '" + part + "'.");
      }
      if (!halves.get(1).isEmpty()) {
        route
            .append(URLEncoder.encode(halves.get(0), UTF_8))
            .append('=')
            .append(URLEncoder.encode(halves.get(1), UTF_8))
            .append('&');
      }
    }
    return route.toString();
  }

  private static LogFormat formatOf(OutputFile outputFile) {
    if (outputFile.hasExtension("json") || outputFile.hasExtension("ndjson")) {
      return LogFormat.CLOUDEVENTS;
    }
    return Arrays.stream(LogFormat.values())
        .filter(each -> outputFile.hasExtension(each.extension()))
        .findFirst()
        .orElse(LogFormat.CSV);
  }
}
