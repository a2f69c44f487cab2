package dev.procession.engine.fact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.kpi.Share;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastFieldsTest {
  private final LastFields fields = new LastFields();

  @Test
  void whatIsNoValueLeavesTheLastOneStanding() {
    for (String value :
        List.of("'first'", "'last'", "null", "''", "NaN", "'nan'", "{'x': 1}", "[2]")) {
      add("{'x': " + value + "}");
    }
    add("[1]");
    add("{'x'");

    assertThat(fields.values(ZoneOffset.UTC)).containsOnlyKeys("data.x");
    assertThat(x().text()).isEqualTo("last");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1.50         | 1.5        | 1.5 |
          '1.50'       | 1.50       | 1.5 |
          1e3          | 1000       | 1000 |
          1e99         | 1e99       |     |
          '007'        | 007        |     |
          'TRUE'       | true       | 1   |
          '2026-03-01' | 2026-03-01 |     | 2026-02-28T23:00:00Z
          '2026-13-01' | 2026-13-01 |     |
          """)
  void aValueHasEachReadingThatItsTextAllows(
      String json, String text, BigDecimal number, Instant time) {
    add("{'x': " + json + "}");

    assertThat(x().text()).isEqualTo(text);
    assertThat(Share.text(x().number())).isEqualTo(Share.text(number));
    assertThat(x().time()).isEqualTo(time);
  }

  @Test
  void anInstanceKeepsItsFirst200Fields() {
    IntStream.range(0, 300).forEach(number -> add("{'x': %1$d, 'f%1$d': 1}".formatted(number)));

    assertThat(fields.values(ZoneOffset.UTC)).hasSize(200);
    assertThat(x().text()).isEqualTo("299");
  }

  private void add(String data) {
    fields.add(data.replace('\'', '"'));
  }

  private FieldValue x() {
    return fields.values(ZoneId.of("Europe/Berlin")).get("data.x");
  }
}
