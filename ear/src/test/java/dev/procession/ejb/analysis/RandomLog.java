package dev.procession.ejb.analysis;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import dev.procession.api.Event;
import dev.procession.ejb.work.ManualNode;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.model.filter.Fields;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes random events and filters, and remembers what it has made. */
final class RandomLog {
  static final Instant BEGIN = Instant.parse("2025-03-25T00:00:00Z");
  static final String ODD_FIELD = "a'b\" = ?";

  private static final List<String> ACTIVITIES = List.of("A", "B", "C", "it's ? D", "Z");
  private static final List<String> REGIONS =
      List.of("North", "South", "Süd'); DROP TABLE facts; --");

  private final Random random;
  private final ZoneId zone;
  private final ListMultimap<String, PlainInstance.Done> events =
      MultimapBuilder.treeKeys().arrayListValues().build();
  private int sent;

  /** A filter's parameters, and which instances it should choose. */
  record Question(ListMultimap<String, String> parameters, Predicate<PlainInstance> chooses) {}

  RandomLog(int seed, ZoneId zone) {
    random = new Random(seed);
    this.zone = zone;
  }

  /** Events at any time, so that many are late. */
  List<Event> next(int count) {
    return Stream.generate(
            () -> event("i" + random.nextInt(80), BEGIN.plusSeconds(random.nextInt(12 * 86_400))))
        .limit(count)
        .toList();
  }

  /** No two events have the same time. */
  Event event(String instance, Instant second) {
    Map<String, Object> fields = new HashMap<>();
    List.of(
            Map.entry("region", (Object) any(REGIONS)), Map.entry("amount", (Object) amount()),
            Map.entry("urgent", (Object) random.nextBoolean()),
                Map.entry(ODD_FIELD, (Object) BigDecimal.valueOf(random.nextInt(3))))
        .forEach(
            field ->
                fields.compute(
                    field.getKey(),
                    (name, none) -> random.nextInt(3) == 0 ? field.getValue() : null));
    PlainInstance.Done done =
        new PlainInstance.Done(
            any(ACTIVITIES), second.plusNanos(++sent), "r" + random.nextInt(6), fields);
    events.put(instance, done);
    return Event.of("test", "e" + sent, done.activity())
        .process(ManualNode.PROCESS)
        .subject(instance)
        .time(done.time())
        .resource(done.resource())
        .data(JsonNodeFactory.instance.pojoNode(fields).toString())
        .build();
  }

  /** Mostly prices, and now and then more digits than any type of DuckDB's holds. */
  private BigDecimal amount() {
    BigDecimal price = BigDecimal.valueOf(random.nextInt(120_000) - 20_000, 2);
    return switch (random.nextInt(12)) {
      case 0 -> price.movePointRight(26).add(BigDecimal.valueOf(random.nextInt(3), 30));
      case 1 -> BigDecimal.valueOf(500).add(BigDecimal.valueOf(random.nextInt(3) - 1, 25));
      default -> price;
    };
  }

  void forget(String instance) {
    events.removeAll(instance);
  }

  List<PlainInstance> instances() {
    return events.keySet().stream().map(id -> new PlainInstance(id, events.get(id))).toList();
  }

  Interval interval() {
    Instant from = CalendarUnit.HOUR.start(BEGIN.plusSeconds(random.nextInt(4 * 86_400)), zone);
    return new Interval(from, from.plus(Duration.ofHours(1 + random.nextInt(200))));
  }

  /** One to three parts, no two of the same kind. */
  Question question() {
    List<Question> parts = new ArrayList<>(partsAboutTheWay());
    parts.addAll(partsAboutValues());
    Collections.shuffle(parts, random);
    ListMultimap<String, String> parameters = LinkedListMultimap.create();
    List<Question> chosen = parts.subList(0, 1 + random.nextInt(3));
    chosen.forEach(part -> parameters.putAll(part.parameters()));
    return new Question(
        parameters, instance -> chosen.stream().allMatch(part -> part.chooses().test(instance)));
  }

  private List<Question> partsAboutTheWay() {
    String one = any(ACTIVITIES);
    String other = any(ACTIVITIES);
    String resource = "r" + random.nextInt(6);
    return List.of(
        part(each -> each.activities().contains(one), "has", one),
        part(each -> !each.activities().contains(other), "lacks", other),
        part(
            each ->
                each.activities().contains(one)
                    && each.activities().indexOf(one) < each.activities().lastIndexOf(other),
            "earlier",
            one,
            "later",
            other),
        part(
            each -> Collections.indexOfSubList(each.activities(), List.of(one, other)) >= 0,
            "activity",
            one,
            "next",
            other),
        part(each -> each.activities().get(0).equals(one), "first", one),
        part(
            each -> each.ended() == null && Iterables.getLast(each.activities()).equals(one),
            "standing",
            one),
        part(
            each -> each.events().stream().anyMatch(done -> done.resource().equals(resource)),
            "resource",
            resource),
        part(
            each -> Iterables.getLast(each.activities()).equals(other),
            "where",
            "lastActivity=" + other),
        part(
            each -> Iterables.getLast(each.events()).resource().equals(resource),
            "in",
            "lastResource=" + resource));
  }

  private List<Question> partsAboutValues() {
    String region = any(REGIONS);
    BigDecimal bound = amount();
    return List.of(
        part(each -> each.ended() != null, "status", "completed"),
        part(each -> each.id().contains("1"), "search", "1"),
        part(each -> !region.equals(each.field("region")), "where", "region!=" + region),
        part(
            each -> each.field("region") == null || region.equals(each.field("region")),
            "in",
            "data.region=" + region,
            "in",
            "data.region=(none)"),
        part(
            each -> each.amount() != null && each.amount().compareTo(bound) >= 0,
            "where",
            "amount>=" + bound.toPlainString()),
        part(
            each -> each.amount() != null && each.amount().compareTo(bound) < 0,
            "where",
            "data.amount<" + bound.toPlainString()),
        part(each -> Boolean.TRUE.equals(each.field("urgent")), "where", "data.urgent=yes"),
        part(
            each -> each.member(ODD_FIELD).equals("1"),
            "where",
            Fields.spelled("data." + ODD_FIELD) + "=1.0"),
        part(
            each -> each.span().compareTo(BigDecimal.valueOf(8 * 86_400)) > 0,
            "where",
            "span>8 days"),
        part(
            each ->
                !each.started().atZone(zone).toLocalDate().isAfter(LocalDate.parse("2025-03-26")),
            "where",
            "started<=2025-03-26"),
        part(
            each ->
                each.amount() != null
                    && each.amount().signum() > 0
                    && region.equals(each.field("region")),
            "kpi",
            "positive",
            "group",
            "region=" + region));
  }

  private static Question part(Predicate<PlainInstance> chooses, String... namesAndValues) {
    ListMultimap<String, String> parameters = LinkedListMultimap.create();
    for (int index = 0; index < namesAndValues.length; index += 2) {
      parameters.put(namesAndValues[index], namesAndValues[index + 1]);
    }
    return new Question(parameters, chooses);
  }

  private <T> T any(List<T> all) {
    return all.get(random.nextInt(all.size()));
  }
}
