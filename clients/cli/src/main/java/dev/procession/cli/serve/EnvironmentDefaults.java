package dev.procession.cli.serve;

import com.google.common.base.Strings;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Gives every flag of a server a variable: {@code --jms-port} is {@code PROCESSION_JMS_PORT}, or
 * the text of the file that {@code PROCESSION_JMS_PORT_FILE} names. An empty one counts as absent.
 */
public record EnvironmentDefaults(Map<String, String> environment)
    implements IDefaultValueProvider {
  EnvironmentDefaults() {
    this(System.getenv());
  }

  static String nameOf(OptionSpec flag) {
    // PROCESSION_BROKER tells other commands of a broker that may be the embedded one.
    String name = flag.longestName().equals("--broker") ? "--external-broker" : flag.longestName();
    return "PROCESSION_" + name.substring(2).replace('-', '_').toUpperCase(Locale.ROOT);
  }

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    if (!(argument instanceof OptionSpec flag) || flag.usageHelp() || flag.versionHelp()) {
      return null;
    }
    String text = read(flag);
    // picocli would expand ${...} in it, and take $$ for $.
    return text == null ? null : text.replace("$", "$$");
  }

  private @Nullable String read(OptionSpec flag) {
    String name = nameOf(flag);
    String value = Strings.emptyToNull(environment.get(name));
    String file = Strings.emptyToNull(environment.get(name + "_FILE"));
    if (file == null) {
      return value;
    }
    // Else a key file's text would be taken for a path, and quoted in an error.
    if (flag.type() == Path.class) {
      throw wrong(flag, "Expected the path in %s, but found %s_FILE.".formatted(name, name));
    }
    if (value != null) {
      throw wrong(flag, "Expected %s or %s_FILE, but found both.".formatted(name, name));
    }
    try {
      return Strings.emptyToNull(Files.readString(Path.of(file)).replaceFirst("\\R\\z", ""));
    } catch (IOException e) {
      throw wrong(flag, "Cannot read %s_FILE: %s".formatted(name, Failure.describe(e)));
    }
  }

  private static ParameterException wrong(OptionSpec flag, String message) {
    return new ParameterException(flag.command().commandLine(), message);
  }
}
