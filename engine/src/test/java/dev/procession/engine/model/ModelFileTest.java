package dev.procession.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.procession.engine.kpi.Kpi;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

class ModelFileTest {
  private static String errorIn(String yaml) {
    ModelException error =
        catchThrowableOfType(ModelException.class, () -> Model.parse("m.yaml", yaml));
    return error == null ? "no error" : error.getMessage();
  }

  @Test
  void eachBadModelGetsItsMessage() throws Exception {
    String table =
        Resources.toString(getClass().getResource("bad-models.txt"), StandardCharsets.UTF_8);
    SoftAssertions softly = new SoftAssertions();
    for (String entry : Splitter.on("\n\n").split(table.replace("\r", "").strip())) {
      List<String> parts = Splitter.on("\n=> ").splitToList(entry);
      softly
          .assertThat(errorIn("process: p\n" + parts.get(0)))
          .as(parts.get(0))
          .isEqualTo("m.yaml:" + parts.get(1));
    }
    softly.assertAll();
  }

  @Test
  void aFileThatIsNoModelSaysWhy() {
    assertThat(errorIn("")).isEqualTo("m.yaml:1:1: Expected the key 'process', but found none");
    assertThat(errorIn("- a")).startsWith("m.yaml:1:1: Expected a mapping with process, ");
    assertThat(errorIn("process: p\nbatch:\n\tsize: 1"))
        .isEqualTo("m.yaml:3:1: Expected spaces, but found a tab");
    assertThat(errorIn("process:\u00A0p\ntitle: x"))
        .isEqualTo("m.yaml:1:9: Expected a space after the colon, but found a no-break space");
    assertThat(errorIn("process: p\nti\0tle: x"))
        .isEqualTo("m.yaml:2:3: Expected text, but found the character U+0000");
  }

  @Test
  void aModelMeansTheSameHoweverItWasSaved() throws Exception {
    String clean = ExamplesTest.text("orders");
    List<String> titles = Model.parse("", clean).kpis().stream().map(Kpi::title).toList();
    for (String saved :
        List.of(
            "\uFEFF" + clean.replace("\n", "\r\n"),
            clean.replace("\n", " \t\n"),
            clean.replace(": ", ":\t"),
            clean.replace("\n\n", "\n\t\n"),
            clean.replace("\n", "\t# \uD83D\uDE00\n"),
            "---\n" + clean + "\n---\n",
            clean.strip())) {
      assertThat(Model.parse("", saved).kpis()).map(Kpi::title).isEqualTo(titles);
    }
    assertThat(errorIn("\uFEFFprocess: p\r\norder: x\r\n")).startsWith("m.yaml:2:8: ");
  }

  @Test
  void anAliasRepeatsAnEarlierValue() throws Exception {
    ModelRun instance = ModelRun.under("events: {A: {fields: &f {x: integer}}, B: {fields: *f}}");

    assertThat(instance.faultOn("B", "{'x': 'y'}").place()).isEqualTo("events.B.fields.x (line 2)");
  }

  @Test
  void aFileBeyondALimitIsRefusedByItsName() {
    String bomb =
        IntStream.range(1, 40)
            .mapToObj(n -> "a%d: &a%d [*a%d, *a%d]\n".formatted(n, n, n - 1, n - 1))
            .collect(Collectors.joining("", "a0: &a0 x\n", ""));
    String counters =
        IntStream.range(0, 1001)
            .mapToObj(n -> "  c" + n + ": {add: any}\n")
            .collect(Collectors.joining("", "process: p\ncounters:\n", ""));
    String doubling =
        IntStream.range(1, 40)
            .mapToObj(n -> "  a%d: {is: a%d + b%d}\n".formatted(n, n - 1, n - 1))
            .map(line -> line + line.replaceFirst("a", "b"))
            .collect(Collectors.joining());

    assertThat(errorIn(bomb)).contains("aliases that stand for at most 2097152 characters");
    assertThat(errorIn("#".repeat(1_048_577))).contains("at most 1048576 characters");
    assertThat(errorIn("a: " + "[".repeat(100_000))).contains("at most 32 levels of nesting");
    assertThat(errorIn(counters)).contains("at most 1000 counters");
    assertThat(errorIn("process: p\nkpis:\n  a0: {avg: span}\n  b0: {avg: span}\n" + doubling))
        .contains("built on at most 200 others");
  }

  @Test
  void aDamagedModelIsReadOrRefusedWithAPlace() throws Exception {
    List<String> pieces =
        Splitter.on('§')
            .splitToList(
                ":§ §\n§\t§[§]§{§}§,§\"§'§&a §*a§!§|§>§- §? §#§%§\\§\"\\U§\uD800§\0§\u0085§~§---\n§"
                    + "any§total§event.§(§1e999§0§null§\uD83D\uDE00§calendar: §cases: §p90");
    Random random = new Random(1);
    List<String> models = List.of(ExamplesTest.text("orders"), ExamplesTest.text("incidents"));
    int refused = 0;
    for (int round = 0; round < 3_000; round++) {
      StringBuilder text = new StringBuilder(models.get(round % 2));
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(8), pieces.get(random.nextInt(pieces.size())));
      }
      String error = errorIn(text.toString());
      if (!error.equals("no error")) {
        refused++;
        assertThat(error).as("%s", text).matches("(?s)m\\.yaml:[1-9]\\d*:[1-9]\\d*: Expected .+");
      }
    }
    assertThat(refused).isBetween(1_500, 2_990);
  }
}
