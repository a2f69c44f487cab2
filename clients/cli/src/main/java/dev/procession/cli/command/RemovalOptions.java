package dev.procession.cli.command;

import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.Console;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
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

  /** Says what would go, and fails unless the user names the process. */
  Consumer<String> confirmation(String process, ResultPrinter output) {
    return loss -> {
      output.note("%s.", loss);
      if (!confirmed.contains(process) && !process.equals(ask())) {
        throw new Failure(
            "The model of %s is not deployed. To confirm, type the name or give it as --confirm.",
            process);
      }
    };
  }

  // Java 22 to 24 have a console even when redirected, which then answers or is at its end.
  @SuppressWarnings("SystemConsoleNull")
  private static @Nullable String ask() {
    Console console = System.console();
    return console == null ? null : console.readLine("Type the process's name to go on: ");
  }
}
