package dev.procession.cli.serve;

import dev.procession.cli.local.DataFolder;
import dev.procession.cli.server.ExternalDatabase;
import dev.procession.cli.terminal.PasswordArgument;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * A mixin that says where a server's data is, for the commands that serve, back up or restore it.
 */
@Command(
    defaultValueProvider = EnvironmentDefaults.class,
    footer = {"", "--data, --db and --db-password have the same variables as with 'serve'."})
public final class StoreOptions {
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

  /** Null unless the user named a folder. */
  public @Nullable Path data() {
    return data;
  }

  public DataFolder folder() {
    return data == null ? DataFolder.standard() : new DataFolder(data);
  }

  /** The URL of an external database, with its password, or null for the one in the data folder. */
  @Nullable String database() {
    if (password == null) {
      return database;
    }
    if (database == null) {
      throw new ParameterException(command.commandLine(), "Expected --db with --db-password.");
    }
    return ExternalDatabase.withPassword(database, password);
  }

  /** As {@link #database}, but fails unless the external database answers. */
  public @Nullable String reachableDatabase() {
    String url = database();
    if (url != null) {
      ExternalDatabase.checkReachable(url);
    }
    return url;
  }
}
