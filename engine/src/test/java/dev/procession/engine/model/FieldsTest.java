package dev.procession.engine.model;

import static dev.procession.engine.model.ModelRun.under;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FieldsTest {
  private static ModelRun reading(String type, String from) throws ModelException {
    return under(
        """
        zone: Europe/Berlin
        fields: {x: {type: %s, from: "%s"}}
        metrics: {x: {type: %s, set: {any: event.x}}}
        """
            .formatted(type, from, type));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          integer | 9007199254740993            | 9007199254740993
          integer | ' 9007199254740993 '        | 9007199254740993
          integer | 2.0                         | 2
          integer | 'nan'                       | absent
          decimal | 19.90                       | 19.9
          decimal | 12345678901234567890.123    | 12345678901234567890.123
          decimal | 1e-999999999                | 0
          decimal | 0e999999999                 | 0
          decimal | 'NaN'                       | absent
          float   | NaN                         | absent
          float   | '1e3'                       | 1000.0
          float   | ''                          | absent
          boolean | 'TRUE'                      | true
          boolean | null                        | absent
          string  | '007'                       | 007
          string  | 1.50                        | 1.50
          string  | 'Nan'                       | Nan
          string  | 'nan'                       | absent
          string  | ''                          | absent
          string  | 'a\\u0000b\\ud800c'         | a\uFFFDb\uFFFDc
          string  | '\\ud83d\\ude00'            | \uD83D\uDE00
          time    | '2026-03-02T09:15:00+01:00' | 2026-03-02T08:15:00Z
          time    | '2026-07-02 09:15'          | 2026-07-02T07:15:00Z
          time    | '2026-03-02'                | 2026-03-01T23:00:00Z
          """)
  void aFieldIsReadAsItsType(String type, String json, String value) throws Exception {
    assertThat(reading(type, "x").on("A", "{'x': " + json + "}").get("x")).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          integer | 'two'        | an integer, but found 'two'
          integer | 2.5          | an integer of at most 64 bits, but found '2.5'
          integer | 1e999999999  | an integer of at most 64 bits, but found '1e999999999'
          integer | 1e-999999999 | an integer of at most 64 bits, but found '1e-999999999'
          decimal | 1e99999999   | a decimal of at most 30 digits before the point, but found one of 100000000
          decimal | '1,5'        | a decimal, but found '1,5'
          float   | 1e999999999  | a float within the range of 64 bits, but found '1e999999999'
          boolean | 1            | true or false, but found '1'
          string  | {'a': 1}     | a value of type string, but found an object
          decimal | [1]          | a value of type decimal, but found an array
          time    | '2026-02-30' | a time such as 2026-03-02T09:15:00Z, but found '2026-02-30'
          """)
  void anyOtherValueIsAFault(String type, String json, String expected) throws Exception {
    assertThat(reading(type, "x").faultOn("A", "{'x': " + json + "}"))
        .hasMessage("fields.x (line 3): Expected " + expected);
  }

  @Test
  void aVeryLongNumberIsRefusedUnreadAndSkippedWhereItIsNotWanted() throws Exception {
    String digits = "9".repeat(500_000);
    ModelRun instance = reading("decimal", "x");

    assertThat(instance.faultOn("A", "{'x': " + digits + "}").reason())
        .startsWith("Expected a decimal of at most 400 characters");
    assertThat(instance.on("A", "{'y': " + digits + ", 'x': 1}").get("x")).isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          org:group      | {'other': {'org:group': 1}, 'org:group': 7}
          a.b.c          | {'a': {'z': [{}], 'b': {'c': 7}}, 'c': 1}
          a.b            | {'a.b': 7}
          items[1].price | {'items': [{'price': 1}, {'price': 7}, {'price': 2}]}
          """)
  void fromNamesAnotherSpellingOrAPath(String from, String data) throws Exception {
    assertThat(reading("integer", from).on("A", data).get("x")).isEqualTo("7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "[{'x': 1}]", "'x'", "5", "", "{}"})
  void dataThatIsNoObjectHasNoFields(String data) throws Exception {
    assertThat(reading("integer", "x").on("A", data).get("x")).isEqualTo("absent");
  }
}
