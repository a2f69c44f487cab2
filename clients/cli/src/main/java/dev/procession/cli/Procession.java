package dev.procession.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.cli.backup.BackupCommand;
import dev.procession.cli.backup.RestoreCommand;
import dev.procession.cli.command.CheckCommand;
import dev.procession.cli.command.DeleteCommand;
import dev.procession.cli.command.DeployCommand;
import dev.procession.cli.command.EraseCommand;
import dev.procession.cli.command.MonitorsCommand;
import dev.procession.cli.command.ParkedCommand;
import dev.procession.cli.command.RejectedCommand;
import dev.procession.cli.command.RepairsCommand;
import dev.procession.cli.command.RunCommand;
import dev.procession.cli.command.SendCommand;
import dev.procession.cli.command.StatusCommand;
import dev.procession.cli.command.VerifyCommand;
import dev.procession.cli.command.VersionsCommand;
import dev.procession.cli.logfile.DraftCommand;
import dev.procession.cli.logfile.ExportCommand;
import dev.procession.cli.logfile.ForecastCommand;
import dev.procession.cli.logfile.ImportCommand;
import dev.procession.cli.serve.DemoCommand;
import dev.procession.cli.serve.ReadyCommand;
import dev.procession.cli.serve.ServeCommand;
import dev.procession.cli.serve.StopCommand;
import dev.procession.cli.terminal.Failure;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code procession} command. Its exit status is 0 done, 1 failed, 2 wrong usage. */
@Command(
    name = "procession",
    description = "A business-monitoring server, and the commands that work with it.",
    mixinStandardHelpOptions = true,
    versionProvider = Procession.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    usageHelpWidth = 100,
    subcommands = {
      DemoCommand.class,
      ServeCommand.class,
      StopCommand.class,
      ReadyCommand.class,
      StatusCommand.class,
      CheckCommand.class,
      RunCommand.class,
      DeployCommand.class,
      VersionsCommand.class,
      MonitorsCommand.class,
      SendCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      DraftCommand.class,
      ForecastCommand.class,
      ParkedCommand.class,
      RejectedCommand.class,
      RepairsCommand.class,
      EraseCommand.class,
      DeleteCommand.class,
      VerifyCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      HelpCommand.class,
    })
public final class Procession {
  private Procession() {}

  public static void main(String[] arguments) {
    run(commandLine(), arguments);
  }

  /** Runs a command on this process's streams, and exits with its status. */
  public static void run(CommandLine commands, String[] arguments) {
    commands.setOut(new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true));
    commands.setErr(new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true));
    System.exit(commands.execute(arguments));
  }

  /** All commands and any further ones, for running them inside this JVM. */
  public static CommandLine commandLine(Object... further) {
    CommandLine commands = new CommandLine(new Procession());
    commands.getCommandSpec().usageMessage().footer("In a checkout, 'bench' runs the benchmarks.");
    for (Object command : further) {
      commands.addSubcommand(command);
    }
    return commands
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Procession::wrongUsage)
        .setExecutionExceptionHandler(Procession::failed);
  }

  private static int wrongUsage(ParameterException problem, String[] arguments) {
    CommandLine command = problem.getCommandLine();
    PrintWriter err = command.getErr();
    if (arguments.length == 0) {
      command.usage(err);
    } else {
      err.println(problem.getMessage());
      UnmatchedArgumentException.printSuggestions(problem, err);
      err.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
    }
    return ExitCode.USAGE;
  }

  private static int failed(Exception problem, CommandLine command, ParseResult parsed) {
    command.getErr().println(Failure.describe(problem));
    if (System.getenv("PROCESSION_DEBUG") != null) {
      problem.printStackTrace(command.getErr());
    }
    return ExitCode.SOFTWARE;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "Procession " + Procession.class.getPackage().getImplementationVersion()
      };
    }
  }
}
