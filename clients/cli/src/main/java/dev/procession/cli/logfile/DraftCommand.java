package dev.procession.cli.logfile;

import dev.procession.cli.client.Api;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code procession draft}. */
@Command(
    name = "draft",
    description = "Drafts a model from a process's events, to edit and deploy.")
public final class DraftCommand implements Callable<Integer> {
  @Spec private CommandSpec command = CommandSpec.create();

  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "A new .yaml file. Default: standard output.")
  private String file = "-";

  @Option(names = "--process", paramLabel = "NAME", required = true, description = "The process.")
  private String process = "";

  @Mixin private ServerOptions server = new ServerOptions();

  @Override
  public Integer call() throws IOException {
    if (!file.equals("-") && Files.isRegularFile(Path.of(file))) {
      throw new Failure("%s exists, and may hold your edits. Name a new file.", file);
    }
    try (InputStream yaml = server.api().download(Api.route("/api/processes/%s/draft", process))) {
      new OutputFile(file, command.commandLine().getOut()).receive(yaml);
    }
    return ExitCode.OK;
  }
}
