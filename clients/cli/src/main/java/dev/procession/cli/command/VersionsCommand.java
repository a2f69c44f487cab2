package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.client.Models;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.command.DeployCommand.Deployed;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code procession versions}. */
@Command(name = "versions", description = "Lists a process's model versions, or goes back to one.")
public final class VersionsCommand implements Callable<Integer> {
  @Parameters(paramLabel = "PROCESS")
  private String process = "";

  @Option(
      names = "--deploy",
      paramLabel = "N",
      description =
          "Deploys the model and the diagram of version N again, and waits until it is in force.")
  private @Nullable Integer earlier;

  @Mixin private RemovalOptions removal = new RemovalOptions();
  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    Models models = new Models(server.api(), process, output.notes());
    if (earlier == null) {
      List<JsonNode> versions = models.versions();
      new ListTable(
              process + " has no model.",
              List.of("VERSION", "STATE", "DEPLOYED", "BY", "HOLDS"),
              VersionsCommand::row)
          .print(versions, output);
      versions.stream()
          .filter(version -> version.hasNonNull("warning") && !output.isJson())
          .forEach(version -> output.line("Warning: %s", version.path("warning").asText()));
    } else {
      Deployed deployed =
          Deployed.of(process, models.deployAgain(earlier, removal.confirmation(process, output)));
      output.result(deployed, () -> deployed.print(output));
    }
    return ExitCode.OK;
  }

  private static List<String> row(JsonNode version) {
    String state = version.path("state").asText();
    String progress =
        " (%,d of %,d)"
            .formatted(version.path("built").asLong(), version.path("instances").asLong());
    return List.of(
        version.path("version").asText(),
        state.equals("building") ? state + progress : state,
        Words.time(version.path("deployed")),
        version.path("deployedBy").asText(""),
        contents(version));
  }

  private static String contents(JsonNode version) {
    List<String> parts = new ArrayList<>();
    if (version.path("hasModel").asBoolean(true)) {
      parts.add("YAML");
    }
    if (version.hasNonNull("diagram")) {
      parts.add(Deployed.diagramWords(version.path("diagram")));
    }
    if (!version.path("definitions").isEmpty()) {
      parts.add(Words.count(version.path("definitions").size(), "engine definition"));
    }
    return parts.isEmpty() ? "nothing" : String.join(", ", parts);
  }
}
