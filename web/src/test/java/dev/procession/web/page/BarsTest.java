package dev.procession.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;

class BarsTest {
  @Test
  void theFirstValuesAreShownAndTheRestCounted() {
    Bars bars =
        Bars.of(
            List.of(item("b", 2000), item("c", 500), item("d", 3), item("a", 1)),
            2,
            each -> each,
            null);

    assertThat(bars.bars())
        .map(bar -> bar.label() + " " + bar.percent())
        .containsExactly("b 100", "c 25");
    assertThat(bars.others()).isEqualTo(2);
  }

  @Test
  void zeroAndAbsentValuesHaveNoLength() {
    Bars bars = Bars.of(List.of(item("b", 0), item("a", null)), 5, each -> each, null);

    assertThat(bars.bars()).map(Bars.Bar::percent).containsExactly(0, 0);
  }

  @Test
  void aLongNameKeepsThePartInWhichItDiffers() {
    String start = "Confirmation of receipt, ".repeat(4);

    Bars bars =
        Bars.of(
            List.of(item(start + "printed", 2), item(start + "sent", 1)), 5, each -> each, null);

    assertThat(bars.bars())
        .map(Bars.Bar::label)
        .containsExactly(
            "Confirmation of…on of receipt, printed", "Confirmation of…on of receipt, sent");
  }

  private static Bars.Item item(String name, Integer value) {
    return new Bars.Item(
        name, value == null ? null : BigDecimal.valueOf(value), "", "", "/" + name, null);
  }
}
