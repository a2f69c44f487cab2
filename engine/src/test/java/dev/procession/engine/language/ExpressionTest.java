package dev.procession.engine.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.Meter;
import dev.procession.engine.language.value.TextForm;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.language.value.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
  private static final Map<String, Object> VALUES =
      Map.ofEntries(
          Map.entry("total", new BigDecimal("100.10")),
          Map.entry("event.quantity", 3L),
          Map.entry("event.action", "ship"),
          Map.entry("ratio", 0.5),
          Map.entry("region", "North"),
          Map.entry("completed", true),
          Map.entry("started", Instant.parse("2026-03-02T09:00:00Z")),
          Map.entry("ended", Instant.parse("2026-03-04T09:00:00.5Z")));
  private static final Map<String, Type> ABSENT =
      Map.of("unknown", Type.BOOLEAN, "missing", Type.INTEGER);

  private static final Scope<Map<String, Object>> SCOPE =
      name -> {
        Type type = VALUES.containsKey(name) ? Values.typeOf(VALUES.get(name)) : ABSENT.get(name);
        return type == null ? null : new Scope.Variable<>(type, row -> row.get(name));
      };

  private static Expression<Map<String, Object>> compile(String text) {
    return Expression.compile(Source.of("", text), SCOPE, null);
  }

  private static String show(Expression<Map<String, Object>> expression) {
    Object value = expression.evaluate(VALUES);
    return expression.type()
        + " "
        + (value == null ? "absent" : TextForm.of(value, expression.type(), new Meter()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      1 + 2 * 3 - -4                        | integer 11
      -7 / 2                                | integer -3
      1 << 4 >> 2                           | integer 4
      total * 1.19                          | decimal 119.119
      event.quantity * -0.1 + total         | decimal 99.8
      total / 3                             | decimal 33.36666666666667
      ratio * event.quantity                | float 1.5
      48 hours                              | float 172800
      1 hour 30 minutes + 9ms               | float 5400.009
      ended - started                       | float 172800.5
      started + 2 days < ended              | boolean true
      total = 100.1                         | boolean true
      not total > 200 and completed         | boolean true
      missing + 1                           | integer absent
      missing = missing                     | boolean absent
      unknown and false                     | boolean false
      unknown and true                      | boolean absent
      unknown or true                       | boolean true
      false or unknown                      | boolean absent
      !unknown                              | boolean absent
      present(missing) or present(region)   | boolean true
      missing.toString().length()           | integer absent
      region.toUpper() + event.action       | string NORTHship
      ["South", "North"].contains(region)   | boolean true
      5.toString() + 0.03.toString()        | string 5.03
      float.max(1e6, ratio)                 | float 1e6
      integer.parse("12") + total.round()   | integer 112
      0.0 / 0.0                             | float absent
      """)
  void expressionsHaveTheseTypesAndValues(String text, String expected) {
    assertThat(show(compile(text))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      total +             | 1:8: Expected an expression, but found the end
      (total              | 1:7: Expected ')', but found the end
      totl > 1            | 1:1: Expected a known name, but found 'totl'
      1 + event.prize     | 1:5: Expected a known name, but found 'event.prize'
      region + 1          | 1:8: Expected operands that '+' can combine, but found string and integer
      not region          | 1:1: Expected boolean after 'not', but found string
      region.find(1)      | 1:13: Expected string, but found integer
      1 / (3 - 3)         | 1:3: Expected a divisor other than zero, but found 0
      total / 0           | 1:7: Expected a divisor other than zero, but found 0
      ratio / 0           | 1:1: Expected a finite number, but found Infinity
      [1]                 | 1:1: Expected a string, number, boolean or time, but found sequence<integer>
      """)
  void mistakesGetTheseMessages(String text, String message) {
    assertThatThrownBy(() -> compile(text).evaluate(VALUES)).hasMessage(message);
  }

  @Test
  void overflowIsAnErrorAtItsPlaceInTheModelFile() {
    var source = new Source("integer.MAX + 1", new Place("orders.yaml", 12, 20));
    assertThatThrownBy(() -> Expression.compile(source, SCOPE, null).evaluate(VALUES))
        .hasMessageStartingWith("orders.yaml:12:32: Expected an integer that fits in 64 bits");
  }

  @Test
  void theResultTakesTheExpectedType() {
    assertThat(show(Expression.compile(Source.of("", "0"), SCOPE, Type.DECIMAL)))
        .isEqualTo("decimal 0");
    assertThatThrownBy(() -> Expression.compile(Source.of("", "ratio"), SCOPE, Type.DECIMAL))
        .hasMessage("1:1: Expected decimal, but found float");
  }

  @Test
  void aKpiDividesReallyAndIsAbsentForAZeroDivisor() {
    Function<String, String> kpi =
        text -> show(Expression.compileKpi(Source.of("", text), SCOPE, null));
    assertThat(kpi.apply("100 * event.quantity / 8")).isEqualTo("float 37.5");
    assertThat(kpi.apply("total / ratio")).isEqualTo("float 200.2");
    assertThat(kpi.apply("total / 0")).isEqualTo("decimal absent");
  }

  @Test
  void itKnowsWhichNamesItReads() {
    assertThat(compile("total * event.quantity > region.length()").reads())
        .containsExactly("total", "event.quantity", "region");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "-", "not ", "1 + ", "total.", "[", "<any>", "                    "})
  void endlessNestingAndHugeTextAreRefused(String piece) {
    assertThatThrownBy(() -> compile(piece.repeat(60_000) + "total"))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("Expected at most");
  }
}
