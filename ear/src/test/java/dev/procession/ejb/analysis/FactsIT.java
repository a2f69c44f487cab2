package dev.procession.ejb.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import dev.procession.api.Event;
import dev.procession.ejb.analysis.fact.ChangeList;
import dev.procession.ejb.analysis.fact.FactFolder;
import dev.procession.ejb.analysis.fact.FactRow;
import dev.procession.ejb.analysis.fact.FactUpkeep;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.operations.Verifier;
import dev.procession.ejb.operations.removal.Erasures;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.work.GenerationBuilder;
import dev.procession.ejb.work.ManualNode;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Reading;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** For random logs and filters, each figure from the facts equals a plain computation. */
@ExtendWith(ManualNode.Extension.class)
class FactsIT {
  private static final List<String> ZONES = List.of("UTC", "Europe/Berlin", "Asia/Kathmandu");

  private static final Facts.Wait HURRIED = new Facts.Wait(Duration.ZERO, true);

  private RandomLog log;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("procession.seeds", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyFigureIsRightAfterLateEventsANewModelAndAnErasure(int seed, ManualNode node)
      throws Exception {
    begin(seed, node);
    check(node, 0);
    check(node, 4);

    send(node, log.next(150));
    // Waits of centuries, which no count of nanoseconds holds.
    send(
        node,
        IntStream.range(0, 24)
            .mapToObj(
                number ->
                    log.event(
                        "far" + number % 8,
                        RandomLog.BEGIN.minus(Duration.ofDays(146_097L * (number / 8)))))
            .toList());
    check(node, 2);

    node.deploy("title: Another\nzone: " + node.shown().model().zone() + "\n" + PlainFigures.KPIS);
    build(node);
    assertThat(node.shown().version()).isEqualTo(2);
    check(node, 1);

    erase(node, "i7");
    check(node, 1);
    node.verify();
  }

  @Test
  void everyFigureIsRightAfterACrashAndWithALostOrDamagedFile(ManualNode first) throws Exception {
    begin(100, first);
    check(first, 0);
    send(first, log.next(50));

    ManualNode crashed = first.withSameFacts();
    check(crashed, 1);

    crashed.get(Facts.class).close();
    PathUtils.deleteDirectory(crashed.get(FactFolder.class).path());
    check(crashed, 1);

    // The file begins with three headers of 4 KiB. Damage after those shows only in a query.
    for (int from : List.of(3 * 4096, 0)) {
      crashed.get(Facts.class).close();
      Path file =
          Iterables.getOnlyElement(
                  List.of(crashed.get(FactFolder.class).path().toFile().listFiles()))
              .toPath();
      byte[] bytes = Files.readAllBytes(file);
      for (int index = from; index < bytes.length; index += 1001) {
        bytes[index]++;
      }
      Files.write(file, bytes);
      check(crashed, 1);
    }
  }

  @Test
  void aNodeThatWasAwayCatchesUpOrLoadsAnewBeforeItServes(ManualNode node) throws Exception {
    begin(101, node);
    ManualNode away = node.another();
    check(away, 0);

    send(node, log.next(50));
    erase(node, "i7");
    assertThat(node.texts("SELECT unnest(instances) FROM fact_change"))
        .contains("i8")
        .doesNotContain("i7");

    assertThatThrownBy(
            () ->
                away.get(Analyses.class).read(away.shown(), Filter.NONE, HURRIED, Analysis::count))
        .isInstanceOf(FactsLoadingException.class);
    check(away, 1);

    send(node, log.next(50));
    assertThat(isCurrent(away)).isFalse();
    erase(node, "i8");
    send(node, log.next(50));
    node.clock().turn(Duration.ofHours(2));
    node.get(Database.class).run(ChangeList::forgetOld);
    assertThat(node.texts("SELECT number FROM fact_change")).hasSize(1);
    check(away, 1);
  }

  @Test
  void theyWaitWhileABacklogInTheBrokerDrainsAndCatchUpWhenItStandsStill(ManualNode node)
      throws Exception {
    begin(103, node);
    check(node, 0);
    FactUpkeep upkeep = node.get(FactUpkeep.class);
    Supplier<OptionalLong> backlog = () -> OptionalLong.of(100_000);

    for (int round = 0; round < 3; round++) {
      send(node, log.next(10));
      upkeep.step(backlog);
      assertThat(isCurrent(node)).isFalse();
    }
    upkeep.step(backlog);
    upkeep.step(backlog);
    assertThat(isCurrent(node)).isTrue();

    send(node, log.next(10));
    upkeep.step(() -> OptionalLong.of(100));
    assertThat(isCurrent(node)).isTrue();
  }

  private static boolean isCurrent(ManualNode node) {
    return node.get(Analyses.class).read(node.shown(), Filter.NONE, HURRIED, Analysis::isCurrent);
  }

  @Test
  void aLargeInstanceIsNotReadWholeForANewEventButIsAfterALateOne(ManualNode node)
      throws Exception {
    begin(102, node);
    send(
        node,
        IntStream.range(0, 400)
            .mapToObj(second -> log.event("large", RandomLog.BEGIN.plusSeconds(second)))
            .toList());
    send(node, log.next(600));
    send(node, List.of(log.event("large", RandomLog.BEGIN.plusSeconds(400))));
    check(node, 0);

    // With its first events out of reach, only a reading from its checkpoint can be right.
    String first =
        "position = (SELECT min(position) FROM event WHERE instance IN ('large', 'hidden'))";
    node.get(Database.class)
        .run(sql -> sql.update("UPDATE event SET instance = 'hidden' WHERE " + first));
    send(node, List.of(log.event("large", RandomLog.BEGIN.plusSeconds(500))));
    check(node, 2);
    node.get(Database.class)
        .run(sql -> sql.update("UPDATE event SET instance = 'large' WHERE " + first));
    node.verify();

    send(node, List.of(log.event("large", RandomLog.BEGIN.plusSeconds(100))));
    // Until it is computed again, the late event is in the log and in no figure.
    checkWholeProcess(node);
    node.clock().turn(Duration.ofSeconds(5));
    node.get(Nodes.class).join("node");
    node.get(Nodes.class).beat(node.clock().instant());
    node.fireDeadlines();
    node.work();
    check(node, 1);
    node.verify();
  }

  @Test
  void parallelStepsGiveTheMapOfTheTallies(ManualNode node) throws Exception {
    node.deploy("kpis: {work: {avg: duration, over: steps, by: [activity]}}");
    build(node);
    Random random = new Random(103);
    for (int batch = 0; batch < 4; batch++) {
      int first = batch * 400;
      send(
          node,
          IntStream.range(first, first + 400)
              .mapToObj(
                  number ->
                      Event.of("test", "e" + number, "T" + random.nextInt(4))
                          .process(ManualNode.PROCESS)
                          .subject(random.nextBoolean() ? "large" : "i" + random.nextInt(100))
                          .time(RandomLog.BEGIN.plusSeconds(number / 2))
                          .lifecycle(
                              Arrays.asList("start", "complete", "complete", "schedule", null)
                                  .get(random.nextInt(5)))
                          .build())
              .toList());
      checkWholeProcess(node);
    }
    node.verify();
  }

  @Test
  void verifyNamesWhatTheFactsHaveWrongAndTheyAreLoadedAnew(ManualNode node) throws Exception {
    begin(104, node);
    check(node, 0);
    node.get(Facts.class).close();
    try (Connection file =
            DriverManager.getConnection(
                "jdbc:duckdb:" + node.get(FactFolder.class).path().resolve("facts-5.duckdb"));
        Statement damage = file.createStatement()) {
      damage.execute(
          """
          USE g%d; UPDATE facts SET events = 99 WHERE id = 'i1'; DELETE FROM facts WHERE id = 'i2';
          DELETE FROM paths WHERE key = (SELECT key FROM facts WHERE id = 'i3')
          """
              .formatted(node.shown().id()));
    }

    assertThat(node.get(Verifier.class).verify(node.shown()).differences())
        .satisfiesExactly(
            first -> assertThat(first).startsWith("Facts of i1").contains("events: kept 99"),
            second -> assertThat(second).startsWith("Facts of i2").endsWith("it is missing"),
            third ->
                assertThat(third).startsWith("Facts of i3").contains("its way through the map"));
    check(node, 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM read_text('%s')",
        "COPY (SELECT 1) TO '%s.csv'",
        "ATTACH '%s.db'",
        "SET enable_external_access = true",
        "SET memory_limit = '9GB'",
        "LOAD '%s'"
      })
  void duckDbReachesNoOtherFileAndCannotBeUnlocked(
      String statement, ManualNode node, @TempDir Path other) throws Exception {
    node.deploy("");
    build(node);
    Path file = Files.writeString(other.resolve("other"), "secret");

    assertThatThrownBy(
            () ->
                node.get(Facts.class)
                    .read(
                        node.shown(),
                        Facts.Wait.FOR_ALL,
                        null,
                        facts -> facts.list(Query.of(statement.formatted(file)), FactRow::text)))
        .hasMessageFindingMatch(
            "disabled (by|through) configuration|configuration has been locked");
  }

  private void begin(int seed, ManualNode node) throws ModelException {
    ZoneId zone = ZoneId.of(ZONES.get(seed % ZONES.size()));
    log = new RandomLog(seed, zone);
    node.deploy("zone: " + zone + "\n" + PlainFigures.KPIS);
    build(node);
    send(node, log.next(300));
  }

  private static void build(ManualNode node) {
    while (!node.texts("SELECT building FROM process WHERE building IS NOT NULL").isEmpty()) {
      node.step(node.get(GenerationBuilder.class)::step);
    }
  }

  private static void send(ManualNode node, List<Event> events) {
    node.store(node.clock().instant(), events);
    node.work();
  }

  private void erase(ManualNode node, String instance) {
    assertThat(node.get(Erasures.class).erase(node.shown().processId(), instance, false, "admin"))
        .isPresent();
    log.forget(instance);
  }

  /**
   * Holds the facts against the cells, and then checks so many random filters, or else the empty
   * one.
   */
  private void check(ManualNode node, int filters) {
    checkWholeProcess(node);
    if (filters == 0) {
      check(node, new RandomLog.Question(ImmutableListMultimap.of(), instance -> true));
    }
    for (int left = filters; left > 0; left--) {
      check(node, log.question());
    }
  }

  private void check(ManualNode node, RandomLog.Question question) {
    Model model = node.shown().model();
    Filter filter =
        FilterReader.read(model.vocabulary(), question.parameters(), node.clock().instant())
            .whole();
    List<PlainInstance> chosen = log.instances().stream().filter(question.chooses()).toList();
    Interval interval = log.interval();
    assertThatCode(
            () ->
                node.get(Analyses.class)
                    .read(
                        node.shown(),
                        filter,
                        analysis -> {
                          new PlainFigures(analysis, model, chosen).check(interval);
                          return true;
                        }))
        .as("%s", question.parameters())
        .doesNotThrowAnyException();
  }

  /** With no filter, the facts agree with cells and tallies. */
  private static void checkWholeProcess(ManualNode node) {
    Generation shown = node.shown();
    Function<KpiReader, List<Reading>> exactKpis =
        reader ->
            shown.model().kpis().stream()
                .filter(kpi -> !kpi.name().equals("high"))
                .map(kpi -> reader.read(kpi, Interval.ALL, CalendarUnit.YEAR))
                .toList();
    Analyses analyses = node.get(Analyses.class);
    assertThat(
            analyses.<List<Reading>>read(
                shown,
                Filter.NONE,
                all ->
                    exactKpis.apply(
                        new KpiReader(all.kpis(), shown.model().zone(), node.clock().instant()))))
        .isEqualTo(
            node.get(KpiQueries.class)
                .fromCells(shown, (summary, reader) -> exactKpis.apply(reader)));
    for (View view : View.OF_MAP) {
      assertThat(analyses.<ProcessMap>read(shown, Filter.NONE, all -> all.mapWithoutMedians(view)))
          .usingRecursiveComparison()
          .withComparatorForType(BigDecimal::compareTo, BigDecimal.class)
          .isEqualTo(node.get(ProcessMaps.class).map(shown.id(), view));
    }
  }
}
