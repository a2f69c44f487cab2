package dev.procession.ejb.analysis.fact;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SplitNumberTest {
  @Test
  void anyNumberComesBackWholeAndItsPartsAreInItsOrder() {
    Random random = new Random(1);
    List<BigDecimal> numbers = new ArrayList<>();
    for (double near : List.of(0.0, 1.0, 0x1p63, 1e40, Double.MAX_VALUE)) {
      for (int count = 0; count < 400; count++) {
        BigDecimal number =
            new BigDecimal(near)
                .add(BigDecimal.valueOf(random.nextInt(41) - 20, random.nextInt(30)));
        numbers.add(random.nextBoolean() ? number : number.negate());
      }
    }
    Comparator<SplitNumber> byParts =
        comparingLong(SplitNumber::whole)
            .thenComparingLong(SplitNumber::fraction)
            .thenComparing(each -> Objects.toString(each.rest(), ""));

    assertThat(numbers.stream().map(SplitNumber::of).sorted(byParts).map(SplitNumber::value))
        .usingElementComparator(BigDecimal::compareTo)
        .containsExactlyElementsOf(numbers.stream().sorted().toList());
  }
}
