package dev.procession.cli.serve;

import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** {@code procession ready}, a health check that knows the server's port and certificate. */
@Command(name = "ready", description = "Succeeds if the server takes events. Needs no password.")
public final class ReadyCommand implements Callable<Integer> {
  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    output.result(server.anonymousApi().get("/health/ready"), () -> output.line("Ready."));
    return ExitCode.OK;
  }
}
