package dev.procession.bench.questions;

import dev.procession.bench.rig.Rig;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Orders that begin evenly over the year before a time, with about ten events each. Two in five are
 * held, three in ten discounted, 4% cancelled, and 3% paid and never shipped. Events after that
 * time are left out, so the newest orders are open.
 *
 * @param first the number of the first order, which alone decides what happens to it
 */
public record OrderYear(String process, Instant end, int first, int orders) {
  static final String ORDERS = "orders";

  private static final Duration YEAR = Duration.ofDays(365);

  /** No younger order is left unshipped, so that no deadline fires while figures are compared. */
  private static final Duration SETTLED = Duration.ofDays(4);

  private static final List<String> REGIONS = List.of("North", "South", "East", "West", "Centre");
  private static final List<String> CARRIERS = List.of("DHL", "DPD", "UPS");

  private record Happening(String type, int longestWaitMinutes, String data) {}

  public static String model() throws IOException {
    return Files.readString(Rig.inCheckout("examples/orders.yaml"));
  }

  /** The events of one order, counted from 0 in the order of their starts. */
  public List<String> events(int index) {
    SplittableRandom random = new SplittableRandom(first + index);
    Instant time =
        end.minus(YEAR.dividedBy(orders).multipliedBy(orders - index))
            .truncatedTo(ChronoUnit.SECONDS);
    String order = "Y-" + (100_000_000 + first + index);
    List<String> events = new ArrayList<>();
    for (Happening next : happenings(random, time.isBefore(end.minus(SETTLED)))) {
      time = time.plusMillis(1 + random.nextLong(1 + next.longestWaitMinutes() * 60_000L));
      if (time.isBefore(end)) {
        events.add(event(process, order, events.size(), next.type(), time, next.data()));
      }
    }
    return events;
  }

  /** The events of an order that starts at some time, and gets no further than being paid. */
  List<String> untilPaid(String order, int seed, Instant start) {
    List<String> events = new ArrayList<>();
    for (Happening next : happenings(new SplittableRandom(seed), false)) {
      Instant time =
          start.plus(Duration.ofMinutes(next.type().equals("Paid") ? 60 : events.size()));
      events.add(event(process, order, events.size(), next.type(), time, next.data()));
      if (next.type().equals("Paid")) {
        break;
      }
    }
    return events;
  }

  private static List<Happening> happenings(SplittableRandom random, boolean mayBeLate) {
    List<Happening> all = new ArrayList<>();
    all.add(new Happening("Placed", 0, placed(random)));
    for (int items = random.nextInt(3, 8); items > 0; items--) {
      BigDecimal price = BigDecimal.valueOf(random.nextInt(199, 20_000), 2);
      all.add(
          new Happening(
              "ItemAdded", 3, "\"price\":" + price + ",\"quantity\":" + random.nextInt(1, 3)));
    }
    if (random.nextInt(10) < 3) {
      all.add(new Happening("Discounted", 5, "\"percent\":10"));
    }
    all.add(new Happening("Paid", 120, ""));
    if (random.nextInt(5) < 2) {
      all.add(new Happening("Held", 120, ""));
      all.add(new Happening("Released", 600, ""));
    }
    int fate = random.nextInt(100);
    if (fate < 4) {
      all.add(new Happening("Cancelled", 600, ""));
    } else if (fate >= 7 || !mayBeLate) {
      String carrier = CARRIERS.get(random.nextInt(CARRIERS.size()));
      all.add(new Happening("Shipped", 1200, "\"carrier\":\"" + carrier + "\""));
      all.add(new Happening("Delivered", 4000, ""));
    }
    return all;
  }

  private static String placed(SplittableRandom random) {
    return """
        "region":"%s","customer":"C-%s","store":"S-%s","seller":"E-%s","campaign":"K-%s"\
        """
        .formatted(
            REGIONS.get(random.nextInt(REGIONS.size())),
            random.nextInt(50_000),
            random.nextInt(100),
            random.nextInt(1000),
            random.nextInt(1000));
  }

  /** Joined rather than formatted, since the sender shares the processors with the server. */
  public static String event(
      String process, String order, int number, String type, Instant time, String data) {
    return ("{\"specversion\":\"1.0\",\"source\":\"shop\",\"id\":\"" + order + "-" + number)
        + ("\",\"type\":\"" + type + "\",\"process\":\"" + process + "\",\"subject\":\"" + order)
        + ("\",\"time\":\"" + time + "\",\"data\":{" + data + "}}");
  }
}
