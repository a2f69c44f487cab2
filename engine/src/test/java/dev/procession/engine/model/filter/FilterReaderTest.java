package dev.procession.engine.model.filter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterReaderTest {
  private static final Instant NOW = Instant.parse("2026-05-15T12:00:00Z");
  private static final String MODEL =
      """
      process: p
      fields: {region: string}
      metrics: {region: {type: string, set: {any: event.region}}}
      kpis: {orders: {title: Orders, count: instances, period: month}}
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          in=region=North&in=region=South&has=A         | Region is North or South; Did A
          in=data.n=1&in=data.n=2&in=data.n=3&in=data.n=4&in=data.n=5 | N is 1, 2, 3 or 2 others
          where=data.Sales channel != web               | Sales channel is not web
          where=data."a=b" >= 1,000                     | A=b is at least 1,000
          where=data.SLA met!=yes                       | SLA met is not yes
          where=age>2 days&lacks=B&lacks=B              | Age is above 2 days; Never did B
          earlier=A&later=B&earlier=C&later=A           | Did A and later B; Did C and later A
          from=2026-04-01&through=2026-06-30            | Started: Q2 2026
          period=all&status=&search=                    | ''
          kpi=orders&group=region=North                 | Orders · 1 May 2026 – 31 May 2026 · Region: North
          behind=kpi=orders&period=previous year | Started: Previous year; Orders · 1 May 2026 – 31 May 2026
          """)
  void eachPartIsPutIntoWords(String query, String words) throws ModelException {
    assertThat(read(query).whole().parts().stream().map(Filter.Part::words).collect(joining("; ")))
        .isEqualTo(words);
  }

  @Test
  void aPartThatCannotBeReadLeavesTheOthersStanding() throws ModelException {
    FilterReader.Result read = read("where=colour=red&has=A&later=B&period=soon");

    assertThat(read.filter().parts()).map(Filter.Part::words).containsExactly("Did A");
    assertThat(read.unreadable())
        .map(part -> part.parameters().toString())
        .containsExactly("{where=[colour=red]}", "{later=[B]}", "{period=[soon]}");
  }

  @Test
  void aFilterBeyondItsLimitsIsRefused() throws ModelException {
    assertThat(read(many("where=events>", 21)).unreadable())
        .singleElement()
        .asString()
        .contains("20 conditions");
    assertThat(read(many("has=", 51)).unreadable()).singleElement().asString().contains("50 parts");
    assertThat(read(many("in=region=", 501)).unreadable())
        .singleElement()
        .asString()
        .contains("500 values");
  }

  @Test
  void theRestIsOfTheSamePeriodUnlessThatIsAllThatIsAsked() throws ModelException {
    assertThat(read("has=A&period=month").whole().rest().parts())
        .map(Filter.Part::words)
        .containsExactly("Started: This month", "The others");
    assertThat(read("period=month").whole().rest().parts())
        .map(Filter.Part::words)
        .containsExactly("The others");
  }

  private static String many(String start, int count) {
    return IntStream.range(0, count).mapToObj(number -> start + number).collect(joining("&"));
  }

  private static FilterReader.Result read(String query) throws ModelException {
    ListMultimap<String, String> parameters = LinkedListMultimap.create();
    for (String pair : query.split("&")) {
      parameters.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
    }
    return FilterReader.read(Model.parse("p.yaml", MODEL).vocabulary(), parameters, NOW);
  }
}
