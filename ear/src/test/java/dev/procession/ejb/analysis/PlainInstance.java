package dev.procession.ejb.analysis;

import static java.util.Comparator.comparing;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * An instance's events, and what follows from them by plain computation, with none of the engine.
 */
record PlainInstance(String id, List<Done> events) {
  /** One event. Its fields are texts, decimals and truths. */
  record Done(String activity, Instant time, String resource, Map<String, Object> fields) {}

  PlainInstance {
    events = events.stream().sorted(comparing(Done::time)).toList();
  }

  static BigDecimal seconds(Instant from, Instant to) {
    Duration between = Duration.between(from, to);
    return BigDecimal.valueOf(between.getSeconds()).add(BigDecimal.valueOf(between.getNano(), 9));
  }

  Instant started() {
    return events.get(0).time();
  }

  Instant ended() {
    return events.stream()
        .filter(each -> each.activity().equals("Z"))
        .map(Done::time)
        .findFirst()
        .orElse(null);
  }

  BigDecimal span() {
    return seconds(started(), events.get(events.size() - 1).time());
  }

  List<String> activities() {
    return events.stream().map(Done::activity).toList();
  }

  /** The last value of a field, or null. */
  Object field(String name) {
    return events.stream()
        .map(each -> each.fields().get(name))
        .filter(Objects::nonNull)
        .reduce(null, (earlier, later) -> later);
  }

  BigDecimal amount() {
    return (BigDecimal) field("amount");
  }

  String member(String field) {
    return field(field) instanceof BigDecimal number
        ? number.stripTrailingZeros().toPlainString()
        : Objects.toString(field(field), "(none)");
  }
}
