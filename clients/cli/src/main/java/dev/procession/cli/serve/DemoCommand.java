package dev.procession.cli.serve;

import dev.procession.cli.client.Api;
import dev.procession.cli.demo.Demo;
import dev.procession.cli.server.Server;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** {@code procession demo}. */
@Command(name = "demo", description = "Runs the server with a simulated shop until Ctrl-C.")
public final class DemoCommand implements Callable<Integer> {
  @Mixin private ServeOptions options = new ServeOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    try (ForegroundServer foreground = new ForegroundServer(options.settings(), output)) {
      foreground.start();
      Server server = foreground.server();
      Api api = new Api(foreground.signedIn(server.api()));
      Demo demo = new Demo(api, foreground.signedIn(server.broker()), output);
      demo.catchUp();
      foreground.printAccess(true);
      demo.stream(server::awaitClosing);
    }
    return ExitCode.OK;
  }
}
