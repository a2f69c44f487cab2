package dev.procession.engine.instance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.api.Event;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Reading;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.TallyMaps;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FigureTest {
  private static final Instant BEGIN = Instant.parse("2026-03-01T00:00:00Z");
  private static final Interval SECOND_DAY =
      new Interval(BEGIN.plus(Duration.ofDays(1)), BEGIN.plus(Duration.ofDays(2)));
  private static final String MODEL =
      """
      process: p
      fields: {shop: string}
      events: {C: }
      end: [C]
      metrics: {shop: {type: string, set: {any: event.shop}}}
      counters: {n: {add: [any]}}
      kpis:
        begun: {count: instances, by: [shop]}
        lengthy: {count: instances, where: n > 2, by: [shop]}
        finished: {count: instances, at: ended, by: [shop]}
        open: {count: open, by: [shop]}
      """;

  private MemoryInstances store;

  @BeforeEach
  void sendRandomInstances() throws ModelException {
    store = new MemoryInstances(Model.parse("p.yaml", MODEL));
    Random random = new Random(1);
    for (int event = 0; event < 600; event++) {
      store.send(
          Event.of("test", "e" + event, List.of("A", "B", "C").get(random.nextInt(3)))
              .subject("i" + random.nextInt(200))
              .time(BEGIN.plus(Duration.ofHours(random.nextInt(72))))
              .data(
                  List.of("{}", "{}", "{\"shop\": \"N\"}", "{\"shop\": \"S\"}")
                      .get(random.nextInt(4)))
              .build());
    }
  }

  @Test
  void asManyInstancesAreBehindACountAsItSays() {
    for (Kpi kpi : store.model.kpis()) {
      Reading reading = store.kpis().read(kpi, SECOND_DAY, "shop", null);

      assertThat(behind(new Figure.OfKpi(kpi, SECOND_DAY, null, "")))
          .isEqualTo(reading.value().longValue());
      assertThat(reading.groups())
          .containsOnlyKeys("N", "S", Share.NONE)
          .allSatisfy(
              (member, value) ->
                  assertThat(behind(new Figure.OfKpi(kpi, SECOND_DAY, "shop", member)))
                      .as("%s of %s", kpi.name(), member)
                      .isEqualTo(value.longValue()));
    }
  }

  @Test
  void asManyAreBehindAVariantOrStandAtAnActivityAsTheMapSays() {
    ProcessMap map = TallyMaps.of(View.EVENTS, store.tallies());

    assertThat(map.variants())
        .isNotEmpty()
        .allMatch(each -> behind(MapKind.VARIANT, each.id()) == each.instances());
    assertThat(map.nodes())
        .hasSize(3)
        .allMatch(each -> behind(MapKind.AT, each.activity()) == each.standing());
  }

  private long behind(MapKind kind, String name) {
    return behind(new Figure.OnMap(View.EVENTS, kind, name, ""));
  }

  private long behind(Figure figure) {
    return store.ids().stream()
        .filter(id -> figure.includes(store.instance(id), List.of()))
        .count();
  }
}
