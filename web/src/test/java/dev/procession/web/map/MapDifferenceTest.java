package dev.procession.web.map;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapDifferenceTest {
  private static final Mark A = Mark.of(MapKind.ACTIVITY, "A");
  private static final Mark B = Mark.of(MapKind.ACTIVITY, "B");
  private static final Mark C = Mark.of(MapKind.ACTIVITY, "C");

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "a clear gap,                  60, 100,         200, 1000,        ▲ 60% vs 20%",
    "only the others did it,       0, 100,          200, 1000,        ▼ 0% vs 20%",
    "equal shares of unequal sets, 20, 100,         2000, 10000,      20% vs 20%",
    "a gap that chance explains,   8, 20,           5, 20,            40% vs 25%",
    "a certain but slight gap,     520000, 1000000, 500000, 1000000,  52% vs 50%",
    "certain but very rare,        900, 1000000,    0, 1000000,       <1% vs 0%",
    "one odd instance,             1, 1,            1, 1000,          100% vs <1%",
    "one exception,                9, 10,           1000, 1000,       90% vs 100%",
    "nearly all,                   999, 1000,       1000, 1000,       >99% vs 100%"
  })
  void onlyAClearDifferenceIsMarked(
      String why, long some, long chosen, long someOthers, long others, String text) {
    MapDifference difference =
        new MapDifference(
            new MapDifference.Side(chosen, Map.of(A, some)),
            new MapDifference.Side(others, Map.of(A, someOthers)));

    assertThat(difference.of(difference.union().nodes().get(0)).text()).as(why).isEqualTo(text);
  }

  @Test
  void thePictureHasWhatEitherSetCommonlyDidAndThePathsThatDiffer() {
    Mark onward = new Mark(MapKind.EDGE, "A", "B");
    MapDifference difference =
        new MapDifference(
            new MapDifference.Side(1000, Map.of(A, 1000L, C, 2L, loop("A"), 300L)),
            new MapDifference.Side(1000, Map.of(A, 1000L, B, 500L, onward, 500L, loop("B"), 3L)));

    MapExcerpt excerpt = difference.excerpt(difference.commonActivities(), 0);

    assertThat(excerpt.nodes()).extracting(ProcessMap.Node::activity).containsExactly("A", "B");
    assertThat(excerpt.paths())
        .extracting(path -> path.title() + " " + difference.of(path).text())
        .containsExactly("A → B ▼ 0% vs 50%", "A → A ▲ 30% vs 0%");
  }

  private static Mark loop(String activity) {
    return new Mark(MapKind.EDGE, activity, activity);
  }
}
