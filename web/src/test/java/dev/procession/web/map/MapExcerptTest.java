package dev.procession.web.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.map.ProcessMap;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MapExcerptTest {
  /**
   * A B D is common, C is a rare way round, and the rare way back from D to A has the longest wait.
   */
  private static final ProcessMap MAP =
      new ProcessMap(
          Stream.of("A", "B", "D", "C")
              .map(name -> new ProcessMap.Node(name, 1, null, null, null, 0))
              .toList(),
          List.of(
              edge("A", "B", 90, 1),
              edge("B", "D", 90, 1),
              edge("A", "C", 5, 1),
              edge("C", "D", 5, 1),
              edge("A", "D", 4, 1),
              edge("D", "A", 2, 1000)),
          Map.of("A", 97L),
          Map.of("D", 97L),
          List.of());

  @Test
  void theThinnestExcerptStillJoinsEveryActivityAndShowsTheBottleneck() {
    MapExcerpt excerpt = MapExcerpt.of(MAP, 4, 0, false);

    assertThat(edges(excerpt)).containsExactly("AB", "BD", "AC", "CD", "DA");
    assertThat(excerpt.bottleneck().from()).isEqualTo("D");
  }

  @Test
  void theSlidersAddRarePathsAndTakeAwayRareActivities() {
    assertThat(edges(MapExcerpt.of(MAP, 3, 100, false))).containsExactly("AB", "BD", "AD", "DA");
  }

  private static List<String> edges(MapExcerpt excerpt) {
    return excerpt.paths().stream()
        .filter(path -> path.edge() != null)
        .map(path -> path.from() + path.to())
        .toList();
  }

  private static ProcessMap.Edge edge(String from, String to, long count, long wait) {
    return new ProcessMap.Edge(
        from,
        to,
        count,
        BigDecimal.valueOf(count * wait),
        BigDecimal.valueOf(wait),
        BigDecimal.valueOf(wait));
  }
}
