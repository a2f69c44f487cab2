package dev.procession.web.map;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterBar;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawingTest {
  private static final MapLinks LINKS =
      new MapLinks(FilterBar.of(Model.none("p"), "/processes/p/map"), View.EVENTS);

  /** A to B is quick but for a few cases, B to C is always slow, and one case went back to A. */
  private static final MapExcerpt EXCERPT =
      MapExcerpt.of(
          new ProcessMap(
              Stream.of("C", "A", "B")
                  .map(name -> new ProcessMap.Node(name, 100, null, null, null, 0))
                  .toList(),
              List.of(
                  edge("A", "B", 100, 37, 100_800),
                  edge("B", "C", 100, 3600, 3600),
                  edge("C", "A", 1, 864_000, 864_000)),
              Map.of("A", 99L),
              Map.of("C", 99L),
              List.of()),
          3,
          100,
          false);

  @Test
  void theCommonWayIsLaidOutFromTopToBottom() {
    assertThat(drawing(MapMode.FREQUENCY).boxes().stream().sorted(comparing(Drawing.Box::y)))
        .extracting(box -> box.subject().title())
        .containsExactly("A", "B", "C");
  }

  @Test
  void aPathShowsItsMedianOrItsAverageAndItsTooltipBoth() {
    Drawing.Arrow arrow = arrow(MapMode.TIME, "A → B");

    assertThat(arrow.text()).isEqualTo("▲ 37 s");
    assertThat(arrow(MapMode.AVERAGE, "A → B").text()).isEqualTo("▲ 1 d 4 h");
    assertThat(arrow.subject().tooltip()).contains("100 times", "median 37 s, average 1 d 4 h");
  }

  @Test
  void oneSlowCaseIsNeitherThickNorDark() {
    for (MapMode mode : List.of(MapMode.TIME, MapMode.AVERAGE)) {
      assertThat(arrow(mode, "C → A").width()).isLessThan(arrow(mode, "B → C").width());
      assertThat(arrow(mode, "C → A").style()).isEqualTo("wait0");
      assertThat(arrow(mode, "B → C").style()).isEqualTo("wait4");
    }
  }

  @Test
  void theBottleneckSaysWhenItsAverageIsNotTypical() {
    assertThat(Bottleneck.of(EXCERPT, LINKS).text())
        .endsWith("The median is 37 s, but slow cases raise the average to 1 d 4 h.");
  }

  private static Drawing.Arrow arrow(MapMode mode, String title) {
    return drawing(mode).arrows().stream()
        .filter(arrow -> arrow.subject().title().equals(title))
        .findFirst()
        .orElseThrow();
  }

  private static Drawing drawing(MapMode mode) {
    return Drawing.of(EXCERPT, new MapCaptions(EXCERPT, mode), new Layouts(), LINKS);
  }

  private static ProcessMap.Edge edge(
      String from, String to, long count, long median, long average) {
    return new ProcessMap.Edge(
        from,
        to,
        count,
        BigDecimal.valueOf(count * average),
        BigDecimal.valueOf(average),
        BigDecimal.valueOf(median));
  }
}
