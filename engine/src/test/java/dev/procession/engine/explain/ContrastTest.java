package dev.procession.engine.explain;

import static com.google.common.math.BigIntegerMath.binomial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContrastTest {
  private static Contrast contrast(long selected, long ofSelected, long others, long ofOthers) {
    return new Contrast(new Split(selected, others), new Split(ofSelected, ofOthers));
  }

  @ParameterizedTest
  @CsvSource({
    "3, 4, 1, 4",
    "1, 10, 11, 14",
    "10, 10, 0, 10",
    "90, 300, 120, 700",
    "0, 150, 40, 900"
  })
  void theChanceIsThatOfCountingAllSelections(
      int selected, int ofSelected, int others, int ofOthers) {
    Contrast contrast = contrast(selected, ofSelected, others, ofOthers);
    int having = selected + others;
    BigInteger asFar = BigInteger.ZERO;
    for (int count = Math.max(0, having - ofOthers);
        count <= Math.min(having, ofSelected);
        count++) {
      if (contrast.isCommoner() ? count >= selected : count <= selected) {
        asFar = asFar.add(binomial(ofSelected, count).multiply(binomial(ofOthers, having - count)));
      }
    }
    double exact =
        new BigDecimal(asFar)
            .divide(new BigDecimal(binomial(ofSelected + ofOthers, having)), MathContext.DECIMAL64)
            .doubleValue();

    assertThat(contrast.chance()).isCloseTo(exact, withinPercentage(0.001));
  }

  @Test
  void theMoreIsTriedTheClearerAFindingMustBe() {
    assertThat(contrast(60, 100, 30, 100).standsOut(10)).isTrue();
    assertThat(contrast(60, 100, 30, 100).standsOut(1000)).isFalse();
  }

  @Test
  void aSmallDifferenceIsNoFindingHoweverCertain() {
    assertThat(contrast(520_000, 1_000_000, 480_000, 1_000_000).standsOut(1)).isFalse();
    assertThat(contrast(560_000, 1_000_000, 440_000, 1_000_000).standsOut(100_000)).isTrue();
  }

  @Test
  void aHandfulOfInstancesIsNoFindingHoweverUnlikely() {
    assertThat(contrast(4, 4, 0, 1_000_000).standsOut(1)).isFalse();
  }

  @Test
  void ofAThousandRandomSelectionsHardlyOneHasAFindingAmongAHundredTraits() {
    Random random = new Random(1);
    int alarms = 0;
    for (int trait = 0; trait < 1000 * 100; trait++) {
      double share = random.nextDouble() / 2;
      long selected = random.doubles(20).filter(each -> each < share).count();
      long others = random.doubles(80).filter(each -> each < share).count();
      alarms += contrast(selected, 20, others, 80).standsOut(100) ? 1 : 0;
    }

    assertThat(alarms).isLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "0.63, 0, 63%",
    "0.2163, 1, 21.6%",
    "0.9996, 0, 99.96%",
    "0.004, 0, 0.4%",
    "0.0096, 0, 1%",
    "1, 1, 100%",
    "0, 0, 0%"
  })
  void aShareIsNeverRoundedToNoneOrAll(double share, int places, String words) {
    assertThat(Finding.percent(share, places)).isEqualTo(words);
  }
}
