package dev.procession.bench.dashboard;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.procession.bench.rig.Producer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Short orders that are spread evenly over the 90 days before a time. One in twenty is late and
 * open.
 */
record Quarter(Instant end) {
  private static final Duration LENGTH = Duration.ofDays(90);
  private static final Duration LONGEST_ORDER = Duration.ofDays(3);
  private static final int ORDERS_A_MESSAGE = 50;
  private static final int ONE_LATE_IN = 20;
  private static final List<String> REGIONS = List.of("North", "South", "East", "West");
  private static final List<String> CARRIERS = List.of("DHL", "DPD", "UPS");

  /** Sends the orders with these numbers, spread over all 90 days. */
  void send(Producer producer, int from, int to) {
    Instant first = end.minus(LENGTH).minus(LONGEST_ORDER);
    Duration gap = LENGTH.dividedBy(to - from);
    List<Integer> numbers = IntStream.range(from, to).boxed().toList();
    for (List<Integer> part : Lists.partition(numbers, ORDERS_A_MESSAGE)) {
      producer.send(
          part.stream()
              .flatMap(order -> events(order, first.plus(gap.multipliedBy(order - from))))
              .collect(joining(",", "[", "]")),
          null);
    }
    producer.commit();
  }

  private static Stream<String> events(int order, Instant placed) {
    Duration toShip = Duration.ofMinutes(60 + order * 7919L % 1800);
    String region = "\"region\":\"" + REGIONS.get(order / ONE_LATE_IN % REGIONS.size()) + "\"";
    String item = "\"quantity\":1,\"price\":" + (5 + order * 104_729L % 900);
    String carrier = "\"carrier\":\"" + CARRIERS.get(order % CARRIERS.size()) + "\"";
    return Stream.concat(
        Stream.of(
            event("Placed", order, placed, region),
            event("ItemAdded", order, placed.plusSeconds(1), item)),
        order % ONE_LATE_IN == 0
            ? Stream.of(event("Paid", order, placed.plusSeconds(2), ""))
            : Stream.of(
                event("Shipped", order, placed.plus(toShip), carrier),
                event("Delivered", order, placed.plus(toShip.multipliedBy(2)), "")));
  }

  private static String event(String type, int order, Instant time, String data) {
    return String.format(
        Locale.ROOT,
        """
      {"specversion":"1.0","id":"%1$s","source":"shop","type":"%1$s","process":"orders",\
      "subject":"Q-%2$d","time":"%3$s","data":{%4$s}}""",
        type,
        order,
        time,
        data);
  }
}
