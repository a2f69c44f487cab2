package dev.procession.engine.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.procession.engine.language.syntax.SourceException;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs the programs in this package's text files. Each has a sentence after {@code #}, its source,
 * perhaps events after {@code <=}, and after {@code =>} its output or the error that refuses it.
 */
class ProgramsTest {
  /** Lower than a real host's, so that a test meets it soon. */
  private static final int MAX_CONTEXTS = 1000;

  record Example(String name, String source, String events, List<String> output) {}

  static List<Example> examples(String file) throws IOException {
    String text = Resources.toString(Resources.getResource(ProgramsTest.class, file), UTF_8);
    return Splitter.onPattern("(?m)^# ")
        .omitEmptyStrings()
        .splitToStream(text)
        .map(ProgramsTest::example)
        .toList();
  }

  private static Example example(String text) {
    List<String> parts = Splitter.onPattern("(?m)^(<=|=>)\\s").splitToList(text);
    int heading = text.indexOf('\n');
    String source = parts.get(0).substring(heading + 1);
    return new Example(
        text.substring(0, heading),
        source.contains("monitor ") || source.startsWith("event")
            ? source
            : "monitor M { action onload() {\n" + source + "} }",
        parts.size() > 2 ? parts.get(1) : "",
        Iterables.getLast(parts).strip().lines().toList());
  }

  private static Stream<DynamicTest> tests(String file, Function<Example, List<String>> run)
      throws IOException {
    return DynamicTest.stream(
        examples(file).stream(),
        Example::name,
        example ->
            assertThat(run.apply(example))
                .as(example.name)
                .containsExactlyElementsOf(example.output));
  }

  @TestFactory
  Stream<DynamicTest> theLanguage() throws IOException {
    return tests("language.txt", example -> MonitorFixture.play(example.source, example.events));
  }

  @TestFactory
  Stream<DynamicTest> monitorsAndContexts() throws IOException {
    return tests("monitors.txt", example -> MonitorFixture.play(example.source, example.events));
  }

  @TestFactory
  Stream<DynamicTest> limits() throws IOException {
    return tests(
        "limits.txt",
        example ->
            new MonitorFixture(false, getClass().getClassLoader(), MAX_CONTEXTS)
                .inject(example.source)
                .send(example.events)
                .lines);
  }

  @TestFactory
  Stream<DynamicTest> mistakes() throws IOException {
    return tests(
        "mistakes.txt",
        example -> {
          try {
            return new MonitorFixture(false).inject(example.source).send(example.events).lines;
          } catch (SourceException e) {
            return List.of(e.getMessage());
          }
        });
  }
}
