package dev.procession.ejb.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class CatchUpDelayTest {
  private final CatchUpDelay catchUpDelay = new CatchUpDelay();

  @Test
  void nodesThatKeepUpAreBelievedAtOnce() {
    assertThat(delay(9_500, 10_000)).isEqualTo(9_500);
    assertThat(delay(9_700, 10_100)).isEqualTo(9_700);
  }

  @Test
  void aClaimThatIsWithdrawnSoonAfterAStallIsNeverBelieved() {
    assertThat(delay(1_000, 8_000)).isEqualTo(1_000);
    assertThat(delay(9_400, 9_500)).isEqualTo(1_000);
    assertThat(delay(2_000, 10_200)).isEqualTo(1_000);
    assertThat(delay(10_500, 10_600)).isEqualTo(2_000);
    assertThat(delay(11_500, 11_600)).isEqualTo(11_500);
  }

  private long delay(long claimed, long now) {
    return catchUpDelay
        .delay(Instant.ofEpochMilli(claimed), Instant.ofEpochMilli(now))
        .toEpochMilli();
  }
}
