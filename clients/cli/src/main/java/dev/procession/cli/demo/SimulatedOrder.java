package dev.procession.cli.demo;

import dev.procession.api.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The events of one order of the orders example. */
final class SimulatedOrder {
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
  private final Chance chance;

  /**
   * A few orders leave the diagram: one is shipped while it is held, or is lost and shipped again.
   */
  private final Chance mishaps;

  private final List<Event> events = new ArrayList<>();
  private Instant time;
  private double total;

  SimulatedOrder(long second) {
    id = OrderKind.WEB.prefix + OrderKind.number(second);
    chance = new Chance(second);
    mishaps = new Chance(~second);
    time = Instant.ofEpochSecond(second);
    String region = chance.pick(REGIONS);
    emit(
        "Placed",
        "{\"region\":\"%s\",\"customer\":\"C-%d\"}".formatted(region, chance.between(1000, 4000)));
    fillBasket();
    if (chance.of(0.025)) {
      after(1, "Cancelled");
      return;
    }
    after(0.02, "Paid");
    fulfil(region);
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
    boolean trade = chance.of(0.01);
    do {
      double price = Math.floor(chance.logNormal(17, 0.7)) + 0.9;
      int quantity = trade ? chance.between(5, 20) : chance.of(0.2) ? 2 : 1;
      total += price * quantity;
      time = time.plusMillis(chance.between(200, 1500));
      emit(
          "ItemAdded",
          String.format(Locale.ROOT, "{\"price\":%.2f,\"quantity\":%d}", price, quantity));
    } while (chance.of(0.55));
    if (trade || chance.of(0.15)) {
      int percent = chance.pick(List.of(5, 10, 10, 15, 20));
      total -= total * percent / 100;
      time = time.plusSeconds(2);
      emit("Discounted", "{\"percent\":%d}".formatted(percent));
    }
  }

  private void fulfil(String region) {
    if (chance.of(total > 500 ? 0.5 : 0.06)) {
      after(0.5, "Held");
      if (chance.of(0.15)) {
        after(6, "Cancelled");
        return;
      }
      if (!mishaps.of(0.15)) {
        after(7, "Released");
      }
    }
    Carrier carrier = chance.pick(CARRIERS);
    // One warehouse often runs out of stock, which gives a manager something to find.
    if (chance.of(region.equals("East") ? 0.14 : 0.02)) {
      advance(55);
    }
    advance(carrier.hoursToCollect());
    emit("Shipped", "{\"carrier\":\"%s\"}".formatted(carrier.name()));
    if (mishaps.of(carrier.name().equals("GLS") ? 0.08 : 0.005)) {
      time = mishaps.after(time, 70);
      emit("Shipped", "{\"carrier\":\"%s\"}".formatted(carrier.name()));
    }
    after(carrier.hoursToDeliver(), "Delivered");
  }

  private void after(double hours, String type) {
    advance(hours);
    emit(type, "{}");
  }

  private void advance(double hours) {
    time = chance.after(time, hours);
  }

  private void emit(String type, String data) {
    events.add(
        Event.of("shop", id + "-" + (events.size() + 1), type)
            .process(OrderKind.WEB.process)
            .subject(id)
            .time(time)
            .data(data)
            .build());
  }
}
