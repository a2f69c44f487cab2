package dev.procession.engine.forecast;

import static dev.procession.engine.forecast.Parcels.hours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import dev.procession.api.Event;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.firing.Deadline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {
  private static final Instant NOW = Instant.parse("2026-06-01T00:00:00Z");
  private static final Parcels SHOP = new Parcels("parcels");
  private static final Model MODEL = model(Parcels.SETTINGS);
  private static final Forecaster LEARNED = Forecaster.learn(past(MODEL, SHOP.history(3000, NOW)));

  @Test
  void theEndAndItsRangeFollowTheInstancesValues() {
    Outlook east = outlook(LEARNED, 0, SHOP.paid("A", "East", NOW));
    Outlook west = outlook(LEARNED, 0, SHOP.paid("A", "West", NOW));

    assertThat(hoursTo(east.forecast().end())).isCloseTo(64, within(4.0));
    assertThat(hoursTo(east.forecast().earliest())).isCloseTo(48, within(4.0));
    assertThat(hoursTo(east.forecast().latest())).isCloseTo(80, within(4.0));
    assertThat(hoursTo(west.forecast().end())).isCloseTo(35, within(2.5));
    assertThat(risk(east)).isCloseTo(0.3, within(0.12));
    assertThat(risk(west)).isLessThan(0.02);
    assertThat(east.basis()).matches("Like \\d+ earlier instances after Paid, with region East");
  }

  @Test
  void waitingMovesTheEndBackAndRaisesTheRisk() {
    // After 40 hours it ships between hours 40 and 60, so 12 of 20 hours are too late.
    Outlook waited = outlook(LEARNED, 40, SHOP.paid("A", "East", NOW));

    assertThat(hoursTo(waited.forecast().end())).isCloseTo(74, within(3.0));
    assertThat(risk(waited)).isCloseTo(0.6, within(0.15));
    assertThat(risk(outlook(LEARNED, 47.9, SHOP.paid("A", "East", NOW)))).isGreaterThan(0.9);
  }

  @Test
  void anInstanceThatOutwaitsAllOthersStillEndsInTheFuture() {
    Outlook stuck = outlook(LEARNED, 1000, SHOP.paid("A", "West", NOW));

    assertThat(hoursTo(stuck.forecast().earliest())).isGreaterThan(1000);
    assertThat(stuck.forecast().end())
        .isStrictlyBetween(stuck.forecast().earliest(), stuck.forecast().latest());
    assertThat(stuck.basis())
        .isEqualTo("A rough guess: hardly any earlier instance waited this long after Paid");
  }

  @Test
  void runningInstancesKeepTheSlowOnesFromBeingOverlooked() {
    // Each takes 1 to 100 hours, and they began over the last 100. The median of the completed is
    // 30.
    Random random = new Random(1);
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 4000; number++) {
      Instant paid = NOW.minus(hours(random.nextDouble(100)));
      events.add(SHOP.paid("P" + number, "West", paid));
      events.add(
          SHOP.event("P" + number, "Delivered", paid.plus(hours(random.nextDouble(1, 100)))));
    }
    events.removeIf(event -> event.time().isAfter(NOW));

    Outlook outlook =
        outlook(Forecaster.learn(past(MODEL, events)), 0, SHOP.paid("A", "West", NOW));

    assertThat(hoursTo(outlook.forecast().end())).isCloseTo(50, within(9.0));
    assertThat(risk(outlook)).isCloseTo(0.52, within(0.12));
  }

  @Test
  void rangesHoldWhereMostInstancesStillRun() {
    // They began over the last 12 days, and end at a steady rate, after 10 days on average.
    Random random = new Random(2);
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 2000; number++) {
      Instant paid = NOW.minus(hours(random.nextDouble(288)));
      events.add(SHOP.paid("P" + number, "West", paid));
      events.add(
          SHOP.event("P" + number, "Delivered", paid.plus(hours(240 * random.nextExponential()))));
    }
    events.removeIf(event -> event.time().isAfter(NOW));
    Forecaster learned = Forecaster.learn(past(MODEL, events));

    double[] held =
        IntStream.range(0, 280)
            .mapToObj(
                age ->
                    outlook(learned, 0, SHOP.paid("A", "West", NOW.minus(hours(age)))).forecast())
            .mapToDouble(
                each ->
                    Math.exp(-hoursTo(each.earliest()) / 240)
                        - Math.exp(-hoursTo(each.latest()) / 240))
            .toArray();

    assertThat(Stats.meanOf(held)).isBetween(0.7, 0.9);
    assertThat(Doubles.min(held)).isGreaterThan(0.3);
  }

  @Test
  void aRepeatingTimerCountsItsWaitFromItsLastFiring() {
    Model model =
        model(
            "events: {Delivered: }\nend: [Delivered]\ntriggers: {daily: {when: all wait(1 day)}}");
    Random random = new Random(3);
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 2000; number++) {
      Instant paid = NOW.minus(hours(3000 - number));
      events.add(SHOP.paid("P" + number, "West", paid));
      events.add(
          SHOP.event("P" + number, "Delivered", paid.plus(hours(48 * random.nextExponential()))));
    }
    Forecasting forecasting = Forecaster.learn(past(model, events)).begin();

    List<Outlook> outlooks = new ArrayList<>();
    logs(model, List.of(SHOP.paid("A", "West", NOW.minus(hours(72.1)))))
        .each(
            (instance, log) -> {
              instance.fireUpTo(NOW);
              Situation stored =
                  Situation.fromBytes(Situation.of(log, instance.values(), model).toBytes());
              outlooks.add(forecasting.outlook(stored, stored.deadlines(), NOW));
            });

    assertThat(risk(outlooks.get(0))).isCloseTo(Math.exp(-0.5), within(0.17));
  }

  @Test
  void endsKeepToTheCalendarWhereEarlierOnesDid() {
    Model model = model("calendar: {hours: [09:00-17:00]}\n" + Parcels.SETTINGS);
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 100; number++) {
      Instant paid = NOW.minus(hours(1000 - 3 * number));
      events.add(SHOP.paid("P" + number, "West", paid));
      events.add(SHOP.event("P" + number, "Delivered", model.calendar().plus(paid, hours(3))));
    }
    Past past = past(model, events);

    // It is paid on a Friday at 16:00, and asked about on Monday at 0:00.
    Outlook outlook =
        outlook(Forecaster.learn(past), 0, SHOP.paid("A", "West", NOW.minus(hours(56))));

    assertThat(hoursTo(outlook.forecast().end())).isEqualTo(11);
    assertThat(Backtest.of(past, 1000).end()).satisfies(end -> assertThat(end.error()).isZero());
  }

  @Test
  void afterASilenceThatNoneHasBrokenTheEndIsWhenThatCompletesIt() {
    Model model = model("endAfter: 10 days");
    Forecaster learned = Forecaster.learn(past(model, SHOP.history(100, NOW)));

    assertThat(hoursTo(outlook(learned, 1, SHOP.paid("A", "West", NOW)).forecast().end()))
        .isBetween(26.0, 44.0);
    assertThat(hoursTo(outlook(learned, 100, SHOP.paid("A", "West", NOW)).forecast().end()))
        .isEqualTo(240);
  }

  @Test
  void givenEventsOfALinkedProcessJoinTheirInstance() {
    Model model =
        model(
            """
            links: {van: {process: vans, namedBy: {Loaded: event.parcel}}}
            events: {Paid: , Loaded: {link: van, fields: {parcel: string}}}
            """);
    Event loaded =
        new Parcels("vans").event("V1", "Loaded", NOW).copy().data("{\"parcel\": \"A\"}").build();
    Map<String, Long> events = new HashMap<>();

    logs(model, List.of(SHOP.paid("A", "West", NOW), loaded))
        .each((instance, log) -> events.put(instance.id(), instance.values().events()));

    assertThat(events).isEqualTo(Map.of("A", 2L));
  }

  @Test
  void theBasisNamesTheThresholdThatMatters() {
    Random random = new Random(4);
    BiFunction<Integer, Instant, Event> paid =
        (amount, time) ->
            SHOP.event("P" + time, "Paid", time)
                .copy()
                .data("{\"amount\": " + amount + "}")
                .build();
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 1000; number++) {
      Instant time = NOW.minus(hours(1200 - number));
      int amount = 100 * random.nextInt(10);
      events.add(paid.apply(amount, time));
      events.add(
          SHOP.event(
              "P" + time,
              "Delivered",
              time.plus(hours(random.nextDouble(5) + (amount < 500 ? 20 : 90)))));
    }

    assertThat(outlook(Forecaster.learn(past(MODEL, events)), 0, paid.apply(400, NOW)).basis())
        .endsWith("after Paid, with amount below 500");
  }

  @Test
  void aRecentChangeOutweighsALongHistory() {
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 4000; number++) {
      Instant paid = NOW.minus(hours(4100 - number));
      events.add(SHOP.paid("P" + number, "West", paid));
      events.add(SHOP.event("P" + number, "Delivered", paid.plus(hours(number < 3500 ? 10 : 30))));
    }

    Outlook outlook =
        outlook(Forecaster.learn(past(MODEL, events)), 0, SHOP.paid("A", "West", NOW));

    assertThat(hoursTo(outlook.forecast().end())).isEqualTo(30);
  }

  @Test
  void withTooLittleHistoryThereIsNone() {
    Event paid = SHOP.paid("A", "East", NOW);

    assertThat(outlook(Forecaster.learn(past(MODEL, SHOP.history(19, NOW))), 0, paid))
        .isEqualTo(Outlook.unknown(List.of(new Deadline("late", NOW.plus(hours(48))))));
    assertThat(outlook(Forecaster.learn(past(MODEL, SHOP.history(20, NOW))), 0, paid).forecast())
        .isNotNull();
  }

  @Test
  void nothingAfterAPrefixsLastEventReachesItsForecast() {
    List<Event> prefix =
        List.of(SHOP.paid("A", "West", NOW), SHOP.event("A", "Packed", NOW.plus(hours(1))));
    Situation alone = situation(MODEL, prefix);
    List<List<Event>> futures =
        List.of(
            List.of(SHOP.event("A", "Delivered", NOW.plus(hours(1)))),
            List.of(
                SHOP.paid("A", "East", NOW.plus(hours(90))).copy().resource("night shift").build(),
                SHOP.event("A", "Delivered", NOW.plus(hours(500)))
                    .copy()
                    .data("{\"damaged\": true}")
                    .build()));

    for (List<Event> future : futures) {
      Past past = past(MODEL, Stream.concat(prefix.stream(), future.stream()).toList());
      List<Situation> tested = new ArrayList<>();
      Sampling.read(
          past,
          10,
          () -> true,
          (entry, log) ->
              Prefixes.of(past, Timekeeper.CLOCK, entry, log, each -> {})
                  .forEach(each -> tested.add(each.situation)));

      assertThat(tested.get(1).toBytes()).isEqualTo(alone.toBytes());
      assertThat(LEARNED.begin().end(tested.get(1), alone.latest()))
          .isEqualTo(LEARNED.begin().end(alone, alone.latest()));
    }
  }

  @Test
  void aBacktestLearnsNothingFromTheInstancesThatItHoldsBack() {
    // The last fifth takes 30 hours and says so in a field. All before took 10.
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 500; number++) {
      Instant paid = NOW.minus(hours(600 - number));
      events.add(SHOP.paid("P" + number, number < 400 ? "West" : "East", paid));
      events.add(SHOP.event("P" + number, "Shipped", paid));
      events.add(SHOP.event("P" + number, "Delivered", paid.plus(hours(number < 400 ? 10 : 30))));
    }

    Backtest test = Backtest.of(past(MODEL, events), Long.MAX_VALUE);

    assertThat(test.end()).isEqualTo(new Backtest.End(100, 20 * 3600, 20 * 3600, 0));
    assertThat(List.of(test.learnedFrom(), test.heldBack())).containsExactly(400, 100);
  }

  @Test
  void aFieldThatAnExportFilledInAfterwardsIsNotLearned() {
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 400; number++) {
      Instant paid = NOW.minus(hours(500 - number));
      String verdict = "{\"verdict\": \"" + (number % 2 == 0 ? "quick" : "slow") + "\"}";
      events.add(SHOP.event("P" + number, "Paid", paid).copy().data(verdict).build());
      events.add(SHOP.event("P" + number, "Delivered", paid.plus(hours(number % 2 == 0 ? 1 : 40))));
    }
    Function<List<Event>, List<String>> learned =
        log -> {
          Features features = Forecaster.learn(past(MODEL, log)).features;
          return IntStream.range(0, features.size())
              .mapToObj(each -> features.get(each).predictor().name())
              .toList();
        };
    assertThat(learned.apply(events)).contains("data.verdict");

    IntStream.range(0, 30).forEach(number -> events.add(SHOP.event("R" + number, "Paid", NOW)));

    assertThat(learned.apply(events)).doesNotContain("data.verdict");
  }

  @Test
  void aStopwatchsDeadlineIsMissedAlsoAfterAPause() {
    Model model =
        model(
            """
            events: {Paid: , Held: , Resumed: , Delivered: }
            end: [Delivered]
            stopwatches:
              handling: {start: [Paid, Resumed], stop: [Held, Delivered]}
            triggers:
              slow: {if: handling > 10 hours}
            """);
    List<Event> events = new ArrayList<>();
    for (int number = 0; number < 400; number++) {
      Instant paid = NOW.minus(hours(600 - number));
      boolean east = new SplittableRandom(number).nextBoolean();
      events.add(SHOP.paid("P" + number, east ? "East" : "West", paid));
      events.add(SHOP.event("P" + number, "Held", paid.plus(hours(2))));
      events.add(SHOP.event("P" + number, "Resumed", paid.plus(hours(50))));
      events.add(SHOP.event("P" + number, "Delivered", paid.plus(hours(east ? 59 : 57))));
    }
    Forecaster learned = Forecaster.learn(past(model, events));

    assertThat(risk(outlook(learned, 0, SHOP.paid("A", "East", NOW)))).isGreaterThan(0.9);
    assertThat(risk(outlook(learned, 0, SHOP.paid("A", "West", NOW)))).isLessThan(0.1);
  }

  @Test
  void aForecastHoldsUntilTheTimeThatItNames() {
    Situation situation =
        Situation.fromBytes(situation(MODEL, List.of(SHOP.paid("A", "East", NOW))).toBytes());
    Forecasting forecasting = LEARNED.begin();
    int steps = 0;
    for (Instant now = NOW.plusSeconds(1); now.isBefore(NOW.plus(hours(47))); steps++) {
      Instant until = forecasting.until(situation, now);
      assertThat(forecasting.outlook(situation, situation.deadlines(), until.minusMillis(2)))
          .isEqualTo(forecasting.outlook(situation, situation.deadlines(), now));
      now = until.plusMillis(2);
    }
    assertThat(steps).isBetween(98, 200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"70%", "70 %", "0.7", "'0,7'"})
  void warnAtIsAShareOrAPercentage(String text) {
    assertThat(model(Parcels.SETTINGS.replace("70%", text)).triggers().get(0).warnAt())
        .isEqualTo(0.7);
  }

  @ParameterizedTest
  @ValueSource(strings = {"70", "0", "100%", "high", "NaN"})
  void anyOtherWarnAtIsRefused(String text) {
    assertThatThrownBy(() -> model(Parcels.SETTINGS.replace("70%", text)))
        .hasMessageContaining("such as 70% or 0.7");
  }

  @Test
  void warnAtNeedsADeadline() {
    assertThatThrownBy(() -> model("triggers: {long: {if: span > 5, warnAt: 50%}}"))
        .hasMessageContaining("no deadline");
    assertThatThrownBy(
            () -> model("events: {Paid: }\ntriggers: {paid: {when: Paid(), warnAt: 50%}}"))
        .hasMessageContaining("no deadline");
  }

  @Test
  void theAucCountsTiesAsHalves() {
    RiskScore.Counter counter = new RiskScore.Counter("late", false);
    counter.add(0.1, false);
    counter.add(0.68, false);
    counter.add(0.68, true);
    counter.add(0.74, true);

    assertThat(counter.score())
        .isEqualTo(
            new RiskScore(
                "late",
                false,
                4,
                2,
                0.875,
                List.of(new RiskScore.Band(0.1, 1, 0), new RiskScore.Band(0.7, 3, 2))));
  }

  private static Model model(String settings) {
    try {
      return Model.parse("parcels.yaml", "process: parcels\n" + settings);
    } catch (ModelException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private static GivenLogs logs(Model model, List<Event> events) {
    GivenLogs logs = new GivenLogs(model, NOW.plus(hours(1000)));
    events.forEach(logs::add);
    return logs;
  }

  private static Past past(Model model, List<Event> events) {
    return logs(model, events).past();
  }

  private static Situation situation(Model model, List<Event> events) {
    List<Situation> found = new ArrayList<>();
    logs(model, events)
        .each((instance, log) -> found.add(Situation.of(log, instance.values(), model)));
    return found.get(0);
  }

  private static Outlook outlook(Forecaster learned, double hoursWaited, Event event) {
    Situation situation = situation(learned.model, List.of(event));
    return learned.begin().outlook(situation, situation.deadlines(), NOW.plus(hours(hoursWaited)));
  }

  private static double risk(Outlook outlook) {
    return outlook.deadlines().get(0).risk();
  }

  private static double hoursTo(Instant time) {
    return Duration.between(NOW, time).toSeconds() / 3600.0;
  }
}
