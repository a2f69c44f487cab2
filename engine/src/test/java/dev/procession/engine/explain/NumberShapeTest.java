package dev.procession.engine.explain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumberShapeTest {
  @ParameterizedTest
  @CsvSource({
    "data.ticket,          7000,          7999, 1000, 0.1,  true",
    "data.customer_id,        1,         90000,  300, 0,    true",
    "data.closed,    1700000000,    1710000000,  990, 0.6,  true",
    "data.closed, 1700000000000, 1710000000000,  990, 0.6,  true",
    "data.day,                1,           365,  365, 0.99, true",
    "data.cents,              1,       9000000, 1000, 0,    false",
    "data.paid,               1,           500,  300, 0,    false",
    "data.priority_code,      1,             5,    5, 0,    false"
  })
  void idsAndTimesAreToldFromAmounts(
      String name, long min, long max, long distinct, double withStart, boolean isIdOrTime) {
    assertThat(new NumberShape(true, min, max, withStart, 0).isIdOrTime(name, 1000, distinct))
        .isEqualTo(isIdOrTime);
  }
}
