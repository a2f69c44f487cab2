package dev.procession.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedPollsTest {
  private final SharedPolls polls = new SharedPolls();
  private int readings;

  @Test
  void thirtyViewersHaveAPageReadAboutAsOftenAsOne() {
    IntStream.range(0, 10).forEach(poll -> poll("/one", 2000 * poll));
    assertThat(readings).isEqualTo(10);

    IntStream.range(0, 300).forEach(poll -> poll("/many", 2000 * poll / 30));
    assertThat(readings).isEqualTo(10 + 11);
  }

  @Test
  void anotherFilterIsAnotherPage() {
    assertThat(poll("/p?has=A", 0))
        .isEqualTo(poll("/p?has=A", 1))
        .isNotEqualTo(poll("/p?has=B", 2));
  }

  private Html poll(String address, long millis) {
    return polls.get(address, millis * 1_000_000, () -> new Html("page", ++readings));
  }
}
