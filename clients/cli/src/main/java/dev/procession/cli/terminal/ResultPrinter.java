package dev.procession.cli.terminal;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.errorprone.annotations.FormatMethod;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A mixin that writes a command's result for people or, with {@code --json}, for programs. */
public final class ResultPrinter {
  private static final ObjectMapper JSON =
      new ObjectMapper().configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

  /** Producers choose IDs and names, and must not be able to steer an operator's terminal. */
  private static final CharMatcher CONTROL = CharMatcher.javaIsoControl();

  @Spec private CommandSpec command = CommandSpec.create();

  @Option(names = "--json", description = "Print the result as JSON.")
  private boolean json;

  /** Prints {@code value} as one line of JSON under {@code --json}, and else runs {@code text}. */
  public void result(Object value, Runnable text) {
    if (json) {
      command.commandLine().getOut().println(JSON.valueToTree(value).toString());
    } else {
      text.run();
    }
  }

  public boolean isJson() {
    return json;
  }

  /** Prints a line of the result for people. */
  @FormatMethod
  public void line(String format, @Nullable Object... arguments) {
    command.commandLine().getOut().println(printable(String.format(format, arguments)));
  }

  /** Prints progress or a warning, on standard error. */
  @FormatMethod
  public void note(String format, @Nullable Object... arguments) {
    command.commandLine().getErr().println(printable(String.format(format, arguments)));
  }

  /** {@link #note}, for code that reports progress and knows of no terminal. */
  public Consumer<String> notes() {
    return text -> note("%s", text);
  }

  /** Asks the user for a line. Null where there is no terminal. */
  // Java 22 to 24 have a console even when redirected, which then answers or is at its end.
  @SuppressWarnings("SystemConsoleNull")
  public @Nullable String ask(String prompt) {
    return System.console() == null ? null : System.console().readLine("%s", prompt);
  }

  /** Prints rows of equal length in aligned columns. */
  public void table(List<List<String>> rows) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    for (List<String> row : rows) {
      line(
          "%s",
          IntStream.range(0, widths.length)
              .mapToObj(column -> Strings.padEnd(row.get(column), widths[column], ' '))
              .collect(Collectors.joining("  "))
              .stripTrailing());
    }
  }

  private static String printable(String text) {
    return CONTROL.replaceFrom(text, ' ');
  }
}
