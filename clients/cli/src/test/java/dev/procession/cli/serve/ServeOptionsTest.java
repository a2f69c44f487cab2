package dev.procession.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.procession.cli.Procession;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

class ServeOptionsTest {
  private static final Path ROOT = Path.of(System.getProperty("procession.root", "../.."));

  @TempDir private Path folder;

  static Stream<String> flags() {
    return serve().getCommandSpec().options().stream()
        .filter(flag -> !flag.usageHelp() && !flag.versionHelp())
        .map(OptionSpec::longestName);
  }

  @ParameterizedTest
  @MethodSource("flags")
  void aVariableDoesWhatItsFlagDoesAndTheManualNamesBoth(String name) throws IOException {
    OptionSpec flag = serve().getCommandSpec().findOption(name);
    String variable = EnvironmentDefaults.nameOf(flag);
    String text = sample(flag.type());

    assertThat(value(name, Map.of(variable, text)))
        .isEqualTo(value(name, Map.of(), name + "=" + text))
        .isNotEqualTo(value(name, Map.of()));
    assertThat(ROOT.resolve("docs/running.md"))
        .content()
        .contains("| `%s` | `%s` |".formatted(name, variable));
  }

  @Test
  void serveAndDemoReadTheEnvironment() {
    Map<String, CommandLine> commands = Procession.commandLine().getSubcommands();

    assertThat(List.of(commands.get("serve"), commands.get("demo")))
        .extracting(CommandLine::getDefaultValueProvider)
        .containsOnly(new EnvironmentDefaults(System.getenv()));
  }

  @Test
  void aFlagWinsAndAnEmptyVariableIsNone() {
    assertThat(value("--port", Map.of("PROCESSION_PORT", "1"), "--port=2")).isEqualTo(2);
    assertThat(value("--port", Map.of("PROCESSION_PORT", ""))).isEqualTo(8080);
  }

  @ParameterizedTest
  @ValueSource(strings = {" ${user.name} $$ $${a} 'a' \"b\" -c ", "-hello", "--port"})
  void aPasswordIsTakenAsItIsFromAVariableOrAFile(String password) throws IOException {
    String file = Files.writeString(folder.resolve("secret"), password + "\n").toString();

    assertThat(value("--password", Map.of("PROCESSION_PASSWORD", password))).isEqualTo(password);
    assertThat(value("--password", Map.of("PROCESSION_PASSWORD_FILE", file))).isEqualTo(password);
  }

  @Test
  void aVariableHoldsSeveralOptions() {
    assertThat(value("--jvm-option", Map.of("PROCESSION_JVM_OPTION", "-Da=b c  -Xss1m")))
        .isEqualTo(List.of("-Da=b c", "-Xss1m"));
    assertThat(value("--db-option", Map.of("PROCESSION_DB_OPTION", "a=b, c jit=on")))
        .isEqualTo(List.of("a=b, c", "jit=on"));
  }

  @ParameterizedTest
  @CsvSource({
    "PROCESSION_PASSWORD_FILE, 'Cannot read PROCESSION_PASSWORD_FILE: absent: no such file.'",
    "PROCESSION_TLS_KEY_FILE, 'Expected the path in PROCESSION_TLS_KEY, but found'",
  })
  void aFileVariableThatCannotHoldIsNamed(String variable, String message) {
    assertThatThrownBy(() -> value("--port", Map.of(variable, "absent")))
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @CsvSource({
    "--tls-cert=a, Expected --tls-cert and --tls-key together.",
    "--db-password=a, Expected --db with --db-password.",
    "--broker-password=a, Expected --broker with --broker-password.",
    "--db-option=jit, Expected --db-option NAME=VALUE.",
    "--heap=lots, Expected a --heap such as 512m or 4g.",
    "--db-connections=2, Expected at least 16 --db-connections.",
    "--stop-timeout=0, Expected a --stop-timeout from 1 to 600.",
  })
  void aSettingThatCannotWorkIsWrongUsage(String argument, String message) {
    StringWriter err = new StringWriter();

    int status = Procession.commandLine().setErr(new PrintWriter(err)).execute("serve", argument);

    assertThat(status).isEqualTo(2);
    assertThat(err.toString()).startsWith(message);
  }

  private static CommandLine serve() {
    return Procession.commandLine().getSubcommands().get("serve");
  }

  private static Object value(String flag, Map<String, String> environment, String... arguments) {
    CommandLine serve = serve().setDefaultValueProvider(new EnvironmentDefaults(environment));
    serve.getParent().parseArgs(Lists.asList("serve", arguments).toArray(String[]::new));
    return serve.getCommandSpec().findOption(flag).getValue();
  }

  private static String sample(Class<?> type) {
    if (type.isEnum()) {
      return "debug";
    }
    return Map.of(boolean.class, "true", InetAddress.class, "127.0.0.2").getOrDefault(type, "77");
  }
}
