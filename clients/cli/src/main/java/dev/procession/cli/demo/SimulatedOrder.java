package dev.procession.cli.demo;

import dev.procession.api.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The events of one simulated order. They follow from the second in which the order was placed,
 * which its ID names, so a later run can finish what an earlier one began.
 */
final class SimulatedOrder {
  static final String PROCESS = "orders";
  static final String PREFIX = "WEB-";

  private static final long FIRST_SECOND = 1_700_000_000;

  /** A name that stands here more often is picked more often. */
  private static final List<String> REGIONS =
      List.of("West", "West", "West", "West", "South", "South", "South", "North", "North", "East");

  private static final List<Carrier> CARRIERS =
      List.of(
          new Carrier("DHL", 12, 26),
          new Carrier("DHL", 12, 26),
          new Carrier("DHL", 12, 26),
          new Carrier("DPD", 15, 36),
          new Carrier("DPD", 15, 36),
          new Carrier("UPS", 9, 30),
          new Carrier("GLS", 19, 48));

  private record Carrier(String name, double hoursToCollect, double hoursToDeliver) {}

  private final String id;
  private final SplittableRandom random;
  private final List<Event> events = new ArrayList<>();
  private Instant time;
  private double total;

  SimulatedOrder(long second) {
    id = PREFIX + (second - FIRST_SECOND);
    random = new SplittableRandom(second);
    time = Instant.ofEpochSecond(second);
    String region = pick(REGIONS);
    emit(
        "Placed",
        "{\"region\":\"%s\",\"customer\":\"C-%d\"}".formatted(region, random.nextInt(1000, 4000)));
    fillBasket();
    if (chance(0.025)) {
      after(1, "Cancelled");
      return;
    }
    after(0.02, "Paid");
    fulfil(region);
  }

  /** The order with this ID, if it is a simulated one. */
  static Optional<SimulatedOrder> withId(String id) {
    return id.matches(PREFIX + "\\d{1,10}")
        ? Optional.of(
            new SimulatedOrder(FIRST_SECOND + Long.parseLong(id.substring(PREFIX.length()))))
        : Optional.empty();
  }

  /** In the order of their times. */
  List<Event> events() {
    return events;
  }

  /** The order's rough total: the model does the exact sum. */
  double total() {
    return total;
  }

  private void fillBasket() {
    boolean trade = chance(0.01);
    do {
      double price = Math.floor(logNormal(17, 0.7)) + 0.9;
      int quantity = trade ? random.nextInt(5, 20) : chance(0.2) ? 2 : 1;
      total += price * quantity;
      time = time.plusMillis(random.nextInt(200, 1500));
      emit(
          "ItemAdded",
          String.format(Locale.ROOT, "{\"price\":%.2f,\"quantity\":%d}", price, quantity));
    } while (chance(0.55));
    if (trade || chance(0.15)) {
      int percent = pick(List.of(5, 10, 10, 15, 20));
      total -= total * percent / 100;
      time = time.plusSeconds(2);
      emit("Discounted", "{\"percent\":%d}".formatted(percent));
    }
  }

  private void fulfil(String region) {
    if (chance(total > 500 ? 0.5 : 0.06)) {
      after(0.5, "Held");
      if (chance(0.15)) {
        after(6, "Cancelled");
        return;
      }
      after(7, "Released");
    }
    Carrier carrier = pick(CARRIERS);
    // One warehouse often runs out of stock, which gives a manager something to find.
    if (chance(region.equals("East") ? 0.14 : 0.02)) {
      advance(55);
    }
    advance(carrier.hoursToCollect());
    emit("Shipped", "{\"carrier\":\"%s\"}".formatted(carrier.name()));
    after(carrier.hoursToDeliver(), "Delivered");
  }

  private void after(double hours, String type) {
    advance(hours);
    emit(type, "{}");
  }

  private void advance(double hours) {
    time = time.plusSeconds((long) (logNormal(hours, 0.4) * Duration.ofHours(1).toSeconds()) + 1);
  }

  private void emit(String type, String data) {
    events.add(
        Event.of("shop", id + "-" + (events.size() + 1), type)
            .process(PROCESS)
            .subject(id)
            .time(time)
            .data(data)
            .build());
  }

  /** Prices and waiting times tend to be distributed so. */
  private double logNormal(double median, double spread) {
    return median * Math.exp(spread * random.nextGaussian());
  }

  private boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
