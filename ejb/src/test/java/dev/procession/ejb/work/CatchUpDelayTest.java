package dev.procession.ejb.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class CatchUpDelayTest {
  private final CatchUpDelay hindsight = new CatchUpDelay();

  @Test
  void nodesThatKeepUpAreBelievedAtOnce() {
    assertThat(believe(9_500, 10_000)).isEqualTo(9_500);
    assertThat(believe(9_700, 10_100)).isEqualTo(9_700);
  }

  @Test
  void aClaimThatIsWithdrawnSoonAfterAStallIsNeverBelieved() {
    assertThat(believe(1_000, 8_000)).isEqualTo(1_000);
    assertThat(believe(9_400, 9_500)).isEqualTo(1_000);
    assertThat(believe(2_000, 10_200)).isEqualTo(1_000);
    assertThat(believe(10_500, 10_600)).isEqualTo(2_000);
    assertThat(believe(11_500, 11_600)).isEqualTo(11_500);
  }

  private long believe(long claimed, long now) {
    return hindsight
        .believe(Instant.ofEpochMilli(claimed), Instant.ofEpochMilli(now))
        .toEpochMilli();
  }
}
