package dev.procession.cli.serve;

import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** {@code procession serve}. */
@Command(name = "serve", description = "Runs the server, its broker and its database until Ctrl-C.")
public final class ServeCommand implements Callable<Integer> {
  @Mixin private ServeOptions options = new ServeOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    try (ForegroundServer foreground = new ForegroundServer(options.settings(), output)) {
      foreground.start();
      foreground.printAccess(false);
      foreground.awaitSignal();
    }
    return ExitCode.OK;
  }
}
