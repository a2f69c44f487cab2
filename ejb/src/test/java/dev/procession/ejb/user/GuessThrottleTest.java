package dev.procession.ejb.user;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuessThrottleTest {
  private final GuessThrottle guesses = new GuessThrottle(3);
  private Instant now = Instant.EPOCH;

  @Test
  void theWaitDoublesAfterTheFreeGuessesUpToALimit() {
    List<Long> waits = new ArrayList<>();
    for (int guess = 0; guess < 13; guess++) {
      guesses.noteWrong("a", now);
      waits.add(guesses.waitOf("a", now).toSeconds());
      now = now.plus(guesses.waitOf("a", now));
    }

    assertThat(waits)
        .containsExactly(0L, 0L, 1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L, 256L, 256L);
    assertThat(guesses.waitOf("b", Instant.EPOCH)).isZero();
  }

  @Test
  void oldMistakesAreForgotten() {
    for (int guess = 0; guess < 10; guess++) {
      now = now.plus(Duration.ofHours(1));
      guesses.noteWrong("a", now);
    }

    assertThat(guesses.waitOf("a", now)).isZero();
  }
}
