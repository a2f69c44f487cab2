package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A mixin for a command that shows the beginning of a list that may be long. */
final class ListOptions {
  @Option(names = "--limit", paramLabel = "N", description = "List at most N. Default: 100.")
  private int limit = 100;

  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  int show(String route, ListTable table) throws IOException {
    int most = Math.max(0, Math.min(limit, Integer.MAX_VALUE - 1));
    List<JsonNode> items = server.api().list(route, most + 1);
    table.print(items.subList(0, Math.min(most, items.size())), output);
    if (items.size() > most) {
      output.note("There are more: raise --limit.");
    }
    return ExitCode.OK;
  }
}
