package dev.procession.engine.map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.google.common.base.Splitter;
import dev.procession.api.Event;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import dev.procession.engine.tally.Tallies;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MapShareTest {
  private static final Instant NINE = Instant.parse("2026-03-02T09:00:00Z");

  /** Each event is "activity time [lifecycle [step ID]]". */
  private static MapShare share(String... events) {
    MapShare share = new MapShare();
    for (String event : events) {
      List<String> words = Splitter.on(' ').splitToList(event + "  ");
      share.add(
          event(words.get(0)).lifecycle(words.get(2)).stepId(words.get(3)).build(),
          Instant.parse("2026-03-02T" + words.get(1) + ":00Z"));
    }
    return share;
  }

  private static Event.Builder event(String activity) {
    return Event.of("test", "1", activity);
  }

  private static Tallies tallies(MapShare... shares) {
    Tallies tallies = new Tallies();
    for (MapShare share : shares) {
      share.tally(tallies, 1, true);
    }
    return tallies;
  }

  private static ProcessMap map(View view, MapShare... shares) {
    return TallyMaps.of(view, tallies(shares));
  }

  private static List<String> nodes(ProcessMap map) {
    return map.nodes().stream()
        .map(n -> n.activity() + " x" + n.count() + " work " + n.work() + " at " + n.standing())
        .toList();
  }

  private static List<String> edges(ProcessMap map) {
    return map.edges().stream()
        .map(edge -> edge.from() + edge.to() + " x" + edge.count() + " wait " + edge.averageWait())
        .toList();
  }

  private static byte[] bytes(MapShare share) {
    StateWriter out = new StateWriter();
    share.write(out);
    return out.toBytes();
  }

  @Test
  void eventsAtOneTimeKeepTheirOrderAndCostNoRowsForSteps() {
    MapShare share = share("Z 09:00", "M 09:00 complete", "A 09:00");
    ProcessMap map = map(View.EVENTS, share, share, share("Z 09:00", "M 09:03"));

    assertThat(map.variants())
        .map(variant -> variant.activities() + " " + variant.instances())
        .containsExactly("[Z, M, A] 2", "[Z, M] 1");
    assertThat(edges(map)).containsExactly("ZM x3 wait 60", "MA x2 wait 0");
    assertThat(map.starts()).containsExactly(entry("Z", 3L));
    assertThat(map.ends()).containsExactly(entry("A", 2L), entry("M", 1L));
    assertThat(tallies(share).count(new Tallies.Key(MapKind.WITH_STARTS, "", ""))).isZero();
    assertThat(map(View.STEPS, share)).isEqualTo(map(View.EVENTS, share));
    assertThat(tallies(share).nonZero().keySet()).noneMatch(key -> key.kind().startsWith("step-"));
  }

  @Test
  void stepsSeparateWorkFromWaiting() {
    MapShare share =
        share("A 09:00 start", "A 10:00 complete", "B 10:30 start", "B 11:00 complete");
    ProcessMap steps = map(View.STEPS, share);

    assertThat(nodes(steps)).containsExactly("A x1 work 3600 at 0", "B x1 work 1800 at 1");
    assertThat(edges(steps)).containsExactly("AB x1 wait 1800");
    assertThat(steps.variants())
        .map(ProcessMap.Variant::activities)
        .containsOnly(List.of("A", "B"));
    assertThat(tallies(share).count(new Tallies.Key(MapKind.WITH_STARTS, "", ""))).isOne();
    assertThat(edges(map(View.EVENTS, share)))
        .containsExactly("AA x1 wait 3600", "AB x1 wait 1800", "BB x1 wait 1800");
  }

  @Test
  void parallelStepsForkAndJoin() {
    MapShare share =
        share(
            "A 09:00",
            "B 09:01 start",
            "C 09:02 start",
            "B 09:10 complete",
            "C 09:12 complete",
            "D 09:13 complete");

    assertThat(edges(map(View.STEPS, share)))
        .containsExactly("AB x1 wait 60", "AC x1 wait 120", "BD x1 wait 180", "CD x1 wait 60");
  }

  @Test
  void aStepThatBeginsAsAnotherEndsFollowsItInEitherOrder() {
    MapShare share =
        share("A 09:00 start", "B 10:00 start", "A 10:00 complete", "B 11:00 complete");

    assertThat(edges(map(View.STEPS, share))).containsExactly("AB x1 wait 0");
    assertThat(map(View.STEPS, share).starts()).containsExactly(entry("A", 1L));
  }

  @Test
  void aCompletePairsWithTheOldestStartUnlessStepIdsTellThemApart() {
    MapShare share = share("A 09:00 start 1", "A 09:10 start 2", "B 09:20 start 2");
    Instant ten = NINE.plusSeconds(3600);
    Event.Builder complete = event("A").lifecycle("complete");

    assertThat(share.stepFinishedBy(complete.build(), ten).duration()).isEqualTo("3600");
    assertThat(share.stepFinishedBy(complete.stepId("2").build(), ten).duration())
        .isEqualTo("3000");
    assertThat(share.stepFinishedBy(complete.stepId("3").build(), ten).duration())
        .isEqualTo("3600");
    assertThat(share.stepFinishedBy(event("A").build(), ten).duration()).isNull();
    assertThat(share.stepFinishedBy(event("A").lifecycle("suspend").build(), ten)).isNull();
  }

  @Test
  void aRunningInstanceStandsAtItsOpenStepsAndACompletedOneNowhere() {
    MapShare share = share("A 09:00", "B 09:01 start", "C 09:02 start", "D 09:03 schedule");
    Tallies completed = new Tallies();
    share.tally(completed, 1, false);

    assertThat(nodes(map(View.STEPS, share)))
        .containsExactly("A x1 work null at 0", "B x0 work null at 1", "C x0 work null at 1");
    assertThat(nodes(TallyMaps.of(View.STEPS, completed))).containsExactly("A x1 work null at 0");
  }

  @Test
  void changesAddUpToTheWholeHoweverTheTrailIsStoredAndResumed() {
    String[] lifecycles = {null, "start", "start", "complete", "complete", "assign"};
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      MapShare whole = new MapShare();
      MapShare resumed = new MapShare();
      Tallies changes = new Tallies();
      Instant time = NINE;
      for (int left = 1 + random.nextInt(40); left > 0; left--) {
        time = time.plusMillis(random.nextInt(3) * 750L);
        Event event =
            event("T" + random.nextInt(4)).lifecycle(lifecycles[random.nextInt(6)]).build();
        whole.add(event, time);
        resumed = MapShare.read(new StateReader(bytes(resumed)));
        resumed.tally(changes, -1, true);
        resumed.add(event, time);
        resumed.tally(changes, 1, true);
      }

      assertThat(bytes(resumed)).isEqualTo(bytes(whole));
      assertThat(rows(changes)).isEqualTo(rows(tallies(whole)));
      assertThat(map(View.STEPS, whole).edges()).allMatch(edge -> edge.totalWait().signum() >= 0);
    }
  }

  private static List<String> rows(Tallies tallies) {
    List<String> rows = new ArrayList<>();
    tallies
        .nonZero()
        .forEach(
            (key, tally) ->
                rows.add(
                    "%s %d %d %.3f %s"
                        .formatted(
                            key, tally.count(), tally.timed(), tally.seconds(), tally.detail())));
    return rows;
  }

  @Test
  void aVariantThatWasHandedOverDoesNotChangeWithItsInstance() {
    MapShare share = share("A 09:00");
    Tallies tallies = tallies(share);
    share.add(event("B").build(), NINE);

    assertThat(TallyMaps.of(View.EVENTS, tallies).variants().get(0).activities()).containsOnly("A");
  }

  @Test
  void aLongInstanceKeepsASmallStateAndAVariantOfItsOwn() {
    MapShare share = new MapShare();
    Set<Long> variants = new HashSet<>();
    for (int index = 0; index < 100_000; index++) {
      share.add(event("T" + Integer.bitCount(index) % 2).build(), NINE.plusSeconds(index));
      variants.add(share.variant());
    }

    assertThat(variants.size()).isEqualTo(100_000);
    assertThat(bytes(share).length).isLessThan(700);
    assertThat(map(View.EVENTS, share).variants().get(0).activities())
        .hasSize(501)
        .endsWith("(99500 more)");
  }

  @Test
  void activitiesAndEdgesBeyondTheLimitsAreStillCounted() {
    MapShare share = new MapShare();
    Random random = new Random(1);
    for (int index = 0; index < 20_000; index++) {
      share.add(event("T" + random.nextInt(1_200)).lifecycle("start").build(), NINE);
    }
    ProcessMap map = map(View.EVENTS, MapShare.read(new StateReader(bytes(share))));

    assertThat(map.nodes().size()).isEqualTo(1_001);
    assertThat(map.nodes().get(0).activity()).isEqualTo(ProcessMap.OTHER);
    assertThat(map.edges().size()).isLessThanOrEqualTo(10_001);
    assertThat(map.edges().stream().mapToLong(ProcessMap.Edge::count).sum()).isEqualTo(19_999);
    assertThat(bytes(share).length).isLessThan(120_000);
  }

  @Test
  void anAbortClosesItsStartSoThatALaterCompletePairsWithTheNext() {
    for (String abort : List.of("A 09:10 ate_abort", "A 09:10 PI_ABORT")) {
      MapShare share = share("A 09:00 start", abort, "A 10:00 start", "A 10:30 complete");

      assertThat(nodes(map(View.STEPS, share)))
          .isEqualTo(nodes(map(View.STEPS, share("A 10:00 start", "A 10:30 complete"))));
    }
  }

  @Test
  void theAbortOfAnotherRunLeavesAStartOpen() {
    MapShare share = share("A 09:00 start 1", "A 09:10 ate_abort 2", "A 10:00 complete 1");

    assertThat(nodes(map(View.STEPS, share)))
        .isEqualTo(nodes(map(View.STEPS, share("A 09:00 start 1", "A 10:00 complete 1"))));
  }
}
