package dev.procession.cli.backup;

import dev.procession.cli.serve.EnvironmentDefaults;
import dev.procession.cli.server.ExternalDatabase;
import dev.procession.cli.terminal.PasswordArgument;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A mixin that says where a server's data is, as the same flags of {@code serve} do. */
@Command(
    defaultValueProvider = EnvironmentDefaults.class,
    footer = {"", "--data, --db and --db-password have the same variables as with 'serve'."})
final class StoreOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  @Option(names = "--data", paramLabel = "DIR", description = "The data folder.")
  private @Nullable Path data;

  @Option(
      names = "--db",
      paramLabel = "JDBC-URL",
      description = "An external PostgreSQL: jdbc:postgresql://HOST/DATABASE?user=NAME")
  private @Nullable String database;

  @Option(
      names = "--db-password",
      paramLabel = "TEXT",
      parameterConsumer = PasswordArgument.class,
      description = "That user's password.")
  private @Nullable String password;

  @Nullable Path data() {
    return data;
  }

  /** The URL of an external database that answers, or null for the one in the data folder. */
  @Nullable String database() {
    if (database == null) {
      if (password != null) {
        throw new ParameterException(command.commandLine(), "Expected --db with --db-password.");
      }
      return null;
    }
    String url = password == null ? database : ExternalDatabase.withPassword(database, password);
    ExternalDatabase.checkReachable(url);
    return url;
  }
}
