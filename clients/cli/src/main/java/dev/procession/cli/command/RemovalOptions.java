package dev.procession.cli.command;

import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** A mixin by which a user confirms a deployment that removes instances. */
final class RemovalOptions {
  @Option(
      names = "--confirm",
      paramLabel = "PROCESS",
      description =
          "Lets the model's retention remove instances of this process. It may be repeated. "
              + "Without this, a terminal asks.")
  private List<String> confirmed = new ArrayList<>();

  /** Says what the deployment would remove, and fails unless the user names the process. */
  Consumer<String> confirmation(String process, ResultPrinter output) {
    return loss -> {
      output.note("%s.", loss);
      if (!confirmed.contains(process)
          && !process.equals(output.ask("Type the process's name to go on: "))) {
        throw new Failure(
            "The model of %s is not deployed. To confirm, type the name or give it as --confirm.",
            process);
      }
    };
  }
}
