package dev.procession.engine.explain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GivensTest {
  private static final String MODEL =
      """
      process: orders
      fields: {ok: {type: boolean, from: made sla}, price: decimal, region: string}
      events: {Paused: {type: On hold}, Done: }
      end: [Done]
      metrics:
        madeSla: {type: boolean, set: {any: event.ok}}
        total: {type: decimal, initial: 0, set: {any: total + event.price}}
        lastPrice: {type: decimal, set: {any: event.price}}
        large: {type: boolean, is: total >= 1000}
        region: {type: string, set: {any: event.region}}
      counters: {holds: {add: [Paused]}}
      kpis:
        missed: {title: By region, count: instances, where: not madeSla and "total" != "", by: [region]}
        big: {count: instances, filter: [large=true]}
      """;

  private static final List<String> NAMES =
      List.of(
          "madeSla",
          "data.made sla",
          "total",
          "lastPrice",
          "large",
          "data.price",
          "region",
          "data.region",
          "holds",
          "span",
          "duration",
          "status",
          "events");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kpi    | missed              | madeSla, data.made sla
          where  | data.made sla=false | madeSla, data.made sla
          kpi    | big                 | total, lastPrice, large, data.price
          where  | total>5             | total, lastPrice, large, data.price
          in     | region=North        | region, data.region
          where  | span>2 days         | span, duration
          where  | duration>2 days     | span, duration, status
          status | running             | status
          has    | On hold             | holds
          has    | Done                | status
          search | 7                   | ''
          """)
  void whatMadeTheSelectionIsGivenWithItsSourcesAndTwins(
      String parameter, String value, String given) throws ModelException {
    Model model = Model.parse("orders.yaml", MODEL);
    Filter filter =
        FilterReader.read(
                model.vocabulary(), ImmutableListMultimap.of(parameter, value), Instant.EPOCH)
            .whole();
    Givens givens = new Givens(model, filter);

    assertThat(NAMES.stream().filter(givens::covers).collect(joining(", "))).isEqualTo(given);
  }
}
