package dev.procession.ejb.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.ejb.store.UnavailableException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RetryTest {
  private int tries;

  @Test
  void aConditionIsAskedUntilItHoldsOrPatienceEnds() {
    assertThat(Retry.until(() -> false).await(() -> ++tries == 3)).isTrue();
    assertThat(Retry.of(Duration.ZERO).await(() -> true)).isTrue();
    assertThat(Retry.of(Duration.ZERO).await(() -> false)).isFalse();
  }

  @Test
  void aTransactionIsRepeatedUntilTheDatabaseIsBack() {
    assertThat(Retry.until(() -> false).outlastOutage("A test", this::failOnce)).isEqualTo(2);
  }

  @Test
  void anOutageThatLastsTooLongIsPassedOn() {
    assertThatThrownBy(() -> Retry.until(() -> true).outlastOutage("A test", this::failOnce))
        .isInstanceOf(UnavailableException.class);
  }

  private int failOnce() {
    if (++tries == 1) {
      throw new UnavailableException("The database is not available", null);
    }
    return tries;
  }
}
