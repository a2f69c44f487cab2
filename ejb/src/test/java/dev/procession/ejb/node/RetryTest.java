package dev.procession.ejb.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.ejb.store.UnavailableException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RetryTest {
  private int tries;

  @Test
  void aConditionIsAskedUntilItHoldsOrTheLimitIsReached() {
    assertThat(Retry.unless(() -> false).until(() -> ++tries == 3)).isTrue();
    assertThat(Retry.upTo(Duration.ZERO).until(() -> true)).isTrue();
    assertThat(Retry.upTo(Duration.ZERO).until(() -> false)).isFalse();
  }

  @Test
  void aTransactionIsRepeatedUntilTheDatabaseIsBack() {
    assertThat(Retry.unless(() -> false).duringOutage("A test", this::failOnce)).isEqualTo(2);
  }

  @Test
  void anOutageThatLastsTooLongIsPassedOn() {
    assertThatThrownBy(() -> Retry.unless(() -> true).duringOutage("A test", this::failOnce))
        .isInstanceOf(UnavailableException.class);
  }

  private int failOnce() {
    if (++tries == 1) {
      throw new UnavailableException("The database is not available", null);
    }
    return tries;
  }
}
