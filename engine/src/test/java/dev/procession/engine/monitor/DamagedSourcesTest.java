package dev.procession.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Seeded fuzzing: a damaged source is accepted, or refused with its place. The properties {@code
 * fuzz.seed} and {@code fuzz.rounds} give other and longer runs.
 */
class DamagedSourcesTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 2_000);
  private static final Pattern TOKEN = Pattern.compile("\\s+|\"[^\"\n]*\"|\\w+|:=|->|.");
  private static final List<String> ODDITIES =
      Splitter.on('§')
          .splitToList(
              "\"§\\§/*§*/§//§#§@§\0§\uD800§\uFEFF§\r§\n§\uD83D\uDE00§1e999§1e999d§-§0§0x§.§*§"
                  + "99999999999999999999§NaN§\"\\u12\"§ working days§ all § not § within § xor §"
                  + "any§self§new §<§>§(§)§[§]§{§}§:§,§;§optional§ unmatched § completed §$§==");

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));

  private <T> T anyOf(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Most edits put a word for a word, so that many results get past the parser. */
  private String damaged(String text, String donor) {
    List<String> tokens = new ArrayList<>(tokens(text));
    List<String> spare = tokens(random.nextBoolean() ? text : donor);
    for (int edits = 1 + random.nextInt(2); edits > 0 && !tokens.isEmpty(); edits--) {
      int at = random.nextInt(tokens.size());
      int from = random.nextInt(spare.size());
      switch (random.nextInt(10)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, anyOf(ODDITIES));
        case 2 -> tokens.set(at, anyOf(ODDITIES));
        case 3 -> tokens.addAll(at, spare.subList(from, Math.min(spare.size(), from + 8)));
        default -> swapWord(tokens, spare);
      }
    }
    String result = String.join("", tokens);
    return random.nextInt(20) == 0
        ? result.substring(0, random.nextInt(result.length() + 1))
        : result;
  }

  private void swapWord(List<String> tokens, List<String> spare) {
    for (int tries = 0; tries < 50; tries++) {
      int at = random.nextInt(tokens.size());
      String word = anyOf(spare);
      if (isWord(tokens.get(at)) && isWord(word)) {
        tokens.set(at, word);
        return;
      }
    }
  }

  private static boolean isWord(String token) {
    return !token.isEmpty()
        && (Character.isLetterOrDigit(token.charAt(0)) || token.startsWith("\""));
  }

  private static void assertClean(String message, String file, String text) {
    assertThat(message)
        .as("%s", text)
        .matches("(?s)" + Pattern.quote(file) + ":[1-9]\\d*:[1-9]\\d*: \\p{Lu}.{9,700}")
        .doesNotContain("dev.procession");
  }

  private interface Attempt {
    void make(String text) throws ModelException;
  }

  /** Gives how many of the damaged texts were accepted. */
  private int accepted(String file, List<String> samples, Attempt attempt) {
    int accepted = 0;
    for (int round = 0; round < ROUNDS; round++) {
      String text = damaged(anyOf(samples), anyOf(samples));
      try {
        attempt.make(text);
        accepted++;
      } catch (SourceException | ModelException e) {
        assertClean(String.valueOf(e.getMessage()), file, text);
      } catch (RuntimeException | StackOverflowError e) {
        throw new AssertionError(text, e);
      }
    }
    return accepted;
  }

  @Test
  void programs() throws IOException {
    List<String> samples = new ArrayList<>();
    for (String file : List.of("language.txt", "monitors.txt", "mistakes.txt")) {
      ProgramsTest.examples(file).forEach(example -> samples.add(example.source()));
    }
    // What is accepted also runs, and no error in it may be one of Java's.
    Attempt run =
        text ->
            assertThat(new MonitorFixture(false).inject(text).send("&TIME(5)").lines)
                .as("%s", text)
                .noneMatch(line -> line.contains(" at dev.procession."));
    assertThat(accepted("m.mon", samples, run)).isBetween(ROUNDS / 50, ROUNDS / 2);
  }

  @Test
  void eventFiles() {
    String types =
        """
        package p;
        event A { string s; integer n; float f; decimal d; boolean b; }
        event B { sequence<A> q; dictionary<string, any> m; optional<B> next; context c; }
        """;
    Program program = Program.BUILT_IN.next(Source.of("m.mon", types));
    List<String> samples =
        List.of(
            "\"in\",p.A(\"a\\\"b\",-15,.5e3,1.25,true); // note",
            "p.B([p.A(\"\",1,2,3,false)],{\"k\":any(sequence<float>,[1]),\"l\":any()},"
                + "optional(),context(1,\"main\",true))",
            "/* a\nb */ BATCH 1500\n# note",
            "&TIME(10.5)\n&SETTIME(3)\n&FLUSHING(1)");
    Attempt read =
        text -> {
          EventFile file = new EventFile("e.evt", program);
          text.lines().forEach(line -> file.read(1, line));
        };
    assertThat(accepted("e.evt", samples, read)).isBetween(ROUNDS / 50, ROUNDS * 3 / 4);
  }

  @Test
  void modelsWithTriggersMonitorsAndACalendar() {
    String common =
        """
        process: p
        events: {Paid: {fields: {amount: decimal}}, Shipped: }
        metrics: {total: {type: decimal, set: {Paid: event.amount}}}
        """;
    List<String> samples =
        List.of(
            common
                + """
            calendar: {days: [Mon-Fri], hours: [09:00-17:00], holidays: [2026-12-25]}
            triggers:
              late:
                when: all Paid(amount in [1:9)) as p -> (wait(2 working days) and not Shipped())
                if: total > 5 and event.type != "x"
                alert: "{instance} paid {p.amount}"
                send: {channel: c, event: q.Late, fields: {twice: 2 * total}}
              daily: {when: "all at(0, 8:9, */2, *, [1, 2])", listener: {class: a.B, args: [x]}}
            """,
            common
                + """
            counters: {jumps: {add: [Jump]}}
            triggers: {jumped: {when: all Jump(by > 5) xor Shipped() within 2 hours}}
            monitors: |
              event Jump { decimal by; }
              monitor M { action onload() { on all Paid() as p { route Jump(p.amount); } } }
            """);
    assertThat(accepted("m.yaml", samples, text -> Model.parse("m.yaml", text)))
        .isBetween(ROUNDS / 50, ROUNDS / 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(",
        "{",
        "[",
        "not ",
        "-",
        "1+",
        "<any>",
        "a.",
        "on all ",
        "on A() -> ",
        "if true {} else "
      })
  void deepNestingIsRefusedAtOnce(String piece) {
    String text = "monitor M { action onload() { " + piece.repeat(20_000) + "1; } }";
    assertThatThrownBy(() -> Program.BUILT_IN.next(Source.of("m.mon", text)))
        .isInstanceOfSatisfying(
            SourceException.class,
            e -> assertClean(String.valueOf(e.getMessage()), "m.mon", piece));
  }
}
