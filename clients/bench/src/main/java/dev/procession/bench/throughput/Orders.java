package dev.procession.bench.throughput;

import com.google.common.math.IntMath;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;

/**
 * A backlog of orders with ten events each. Many are open at any time, at all stages, and take
 * turns. The events are a millisecond apart, and lie in the last hours.
 *
 * @param name tells its orders from those of every other backlog
 */
public record Orders(String process, String name, int events, Shape shape) {
  public Orders(String name, int events, Shape shape) {
    this("orders", name, events, shape);
  }

  /** How the events arrive. */
  public enum Shape {
    PLAIN(1000),
    /** All at the same stage, so that two events of an order are always 100,000 apart. */
    WIDE(100_000),
    /** One event in twenty comes {@link #LATE_BY} events after its place. */
    LATE(1000);

    final int interwoven;

    Shape(int interwoven) {
      this.interwoven = interwoven;
    }
  }

  /** More than the server holds in memory, so that it cannot sort a late event in. */
  private static final int LATE_BY = 100_000;

  static final int EVENTS_EACH = 10;

  private static final List<String> REGIONS = List.of("North", "South", "East", "West");
  private static final List<String> CARRIERS = List.of("DHL", "DPD", "UPS");
  private static final String EVENT =
      """
      {"specversion":"1.0","id":"%s-%d","source":"shop","type":"%s","process":"%s",\
      "subject":"%s","time":"%s","datacontenttype":"application/json","data":{%s}}""";

  public int orders() {
    return events / EVENTS_EACH;
  }

  /** Sends and commits all of them, and returns how many characters that was. */
  long sendTo(Producer producer) {
    LongAdder characters = new LongAdder();
    forEach(
        (event, order) -> {
          producer.send(event, order);
          characters.add(event.length());
        });
    producer.commit();
    return characters.sum();
  }

  /**
   * Sends all of them while a lock on a table holds their consumer back.
   *
   * @param whenFull runs while the whole backlog waits
   * @return the {@link System#nanoTime} at which the table was unlocked
   */
  public long fill(Rig rig, String queue, String table, Runnable whenFull) throws SQLException {
    return rig.fill(
        queue,
        table,
        producer -> {
          sendTo(producer);
          whenFull.run();
        });
  }

  /** Gives each event with its order's ID, in the order of arrival. */
  void forEach(BiConsumer<String, String> receiver) {
    Instant first = Instant.now().minus(Duration.ofHours(6)).truncatedTo(ChronoUnit.MILLIS);
    NavigableMap<Integer, Runnable> delayed = new TreeMap<>();
    SplittableRandom random = new SplittableRandom(1);
    int place = 0;
    int waves = IntMath.divide(orders(), shape.interwoven, RoundingMode.UP);
    for (int turn = 0; turn < (waves + 1) * EVENTS_EACH; turn++) {
      for (int slot = 0; slot < shape.interwoven; slot++) {
        int step = shape == Shape.WIDE ? turn : turn - slot % EVENTS_EACH;
        int order = step / EVENTS_EACH * shape.interwoven + slot;
        if (step >= 0 && order < orders()) {
          String event = event(order, step % EVENTS_EACH, first.plusMillis(++place));
          // An order's last event is never late, so one in 18 of the other nine makes one in 20.
          if (shape == Shape.LATE
              && step % EVENTS_EACH < EVENTS_EACH - 1
              && random.nextInt(18) == 0) {
            delayed.put(place + LATE_BY, () -> receiver.accept(event, id(order)));
          } else {
            receiver.accept(event, id(order));
          }
          Optional.ofNullable(delayed.remove(place)).ifPresent(Runnable::run);
        }
      }
    }
    delayed.values().forEach(Runnable::run);
  }

  /** The orders' total. The discount comes before the last item, so the order of events matters. */
  public BigDecimal revenue() {
    BigDecimal revenue = BigDecimal.ZERO;
    for (int order = 0; order < orders(); order++) {
      BigDecimal discounted = price(order, 1).add(price(order, 2)).multiply(new BigDecimal("0.9"));
      revenue = revenue.add(discounted.add(price(order, 4)).multiply(BigDecimal.valueOf(2)));
    }
    return revenue;
  }

  private String id(int order) {
    return name + "-" + (10_000_000 + order);
  }

  private static BigDecimal price(int order, int step) {
    return BigDecimal.valueOf(199 + (order * 7919L + step * 104_729L) % 20_000, 2);
  }

  private String event(int order, int step, Instant time) {
    List<String> parts =
        switch (step) {
          case 0 ->
              List.of(
                  "Placed",
                  "\"region\":\"%s\",\"customer\":\"C-%d\""
                      .formatted(REGIONS.get(order % REGIONS.size()), order % 5000));
          case 1, 2, 4 ->
              List.of("ItemAdded", "\"price\":" + price(order, step) + ",\"quantity\":2");
          case 3 -> List.of("Discounted", "\"percent\":10");
          case 5 -> List.of("Paid", "");
          case 6 -> List.of("Held", "");
          case 7 -> List.of("Released", "");
          case 8 ->
              List.of("Shipped", "\"carrier\":\"" + CARRIERS.get(order % CARRIERS.size()) + "\"");
          default -> List.of("Delivered", "");
        };
    return EVENT.formatted(id(order), step, parts.get(0), process, id(order), time, parts.get(1));
  }
}
