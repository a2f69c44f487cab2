package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code procession delete}. */
@Command(
    name = "delete",
    description = "Deletes a process for good, with its events, models, figures and alerts.")
public final class DeleteCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PROCESS")
  private String process = "";

  @Option(
      names = "--confirm",
      paramLabel = "PROCESS",
      description = "The name again. Without this, a terminal asks for it.")
  private @Nullable String confirm;

  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    Api api = server.api();
    String route = Api.route("/api/processes/%s", process);
    JsonNode summary = api.get(route);
    if (!process.equals(confirm == null ? ask(summary) : confirm)) {
      throw new Failure("Nothing is deleted. To confirm, type the name or give it as --confirm.");
    }
    api.delete(route + Api.route("?confirm=%s", process));
    output.result(Map.of("deleted", process), () -> output.line("Deleted %s.", process));
    noteMentions(api.get(Api.route("/api/rejected/mentions?of=%s", process)));
    return ExitCode.OK;
  }

  private void noteMentions(JsonNode mentions) {
    List<String> ids = mentions.path("items").findValuesAsText("id");
    if (!ids.isEmpty()) {
      output.note(
          "Its name is still a word in these rejected messages: %s%s. "
              + "See 'rejected show' and 'rejected erase'.",
          String.join(", ", ids), mentions.hasNonNull("next") ? " and more" : "");
    }
  }

  private @Nullable String ask(JsonNode summary) {
    output.note(
        "This deletes %s with %s and %s, and cannot be undone.",
        process,
        Words.count(summary.path("instances").asLong(), "instance"),
        Words.count(summary.path("events").asLong(), "event"));
    return output.ask("Type its name to go on: ");
  }
}
