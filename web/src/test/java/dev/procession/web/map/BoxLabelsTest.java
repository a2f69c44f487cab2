package dev.procession.web.map;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BoxLabelsTest {
  @Test
  void aNameBreaksBetweenItsWords() {
    assertThat(lines("T09-3 Process or receive external advice from party 3"))
        .containsExactly("T09-3 Process or", "receive external advice", "from party 3");
    assertThat(lines("com.example.orders.PaymentReceivedEvent"))
        .containsExactly("com.example.orders.", "PaymentReceived", "Event");
  }

  @ParameterizedTest
  @ValueSource(strings = {"W", "i", "word ", "審査", "😀"})
  void longNamesFitTheirBoxesAndKeepWhatTellsThemApart(String filler) {
    String same = filler.repeat(120);
    List<String> names =
        List.of(
            same + " north " + same + " 1",
            same + " north " + same + " 2",
            same + " south " + same + " 1",
            same + " south " + same + " 2");

    Map<String, List<String>> labels = BoxLabels.of(names);

    assertThat(labels.values())
        .doesNotHaveDuplicates()
        .allSatisfy(
            lines ->
                assertThat(lines)
                    .hasSizeLessThanOrEqualTo(BoxLabels.MOST_LINES)
                    .allMatch(line -> BoxLabels.width(line) <= BoxLabels.LINE_WIDTH));
    assertThat(String.join(" ", labels.get(names.get(3)))).contains("…", "south").endsWith("2");
  }

  private static List<String> lines(String name) {
    return BoxLabels.of(List.of(name)).get(name);
  }
}
