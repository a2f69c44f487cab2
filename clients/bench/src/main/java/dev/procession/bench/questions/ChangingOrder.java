package dev.procession.bench.questions;

import dev.procession.bench.rig.Rig;
import java.math.BigDecimal;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;

/**
 * One order that every filter keeps, and whose total grows by 1 with each change. For one thread.
 */
final class ChangingOrder {
  private static final int FIRST_EVENTS = 2;

  private static final String TOTAL = "/api/processes/orders/measure?sum=total&";

  private final Rig rig;
  private int events;

  ChangingOrder(Rig rig) {
    this.rig = rig;
    send("Placed", "\"region\":\"North\",\"customer\":\"changing\"");
    send("Held", "");
  }

  int events() {
    return events;
  }

  /** Returns once the event is acknowledged. */
  void change() {
    send("ItemAdded", "\"price\":1,\"quantity\":1");
  }

  /**
   * Changes it, and waits until the facts show that. No answer from before can then be shared, and
   * the read that waits has a filter of its own.
   */
  void outdateAnswers() {
    change();
    awaitTotal("in=data.customer=changing", BigDecimal.valueOf(events - FIRST_EVENTS));
  }

  /** The milliseconds from an acknowledged change until the sum under a filter includes it. */
  double millisUntilShown(String filter) {
    BigDecimal before = total(filter);
    change();
    long begun = System.nanoTime();
    awaitTotal(filter, before.add(BigDecimal.ONE));
    return (System.nanoTime() - begun) / 1e6;
  }

  private void awaitTotal(String filter, BigDecimal expected) {
    Rig.await("a change to show", () -> total(filter).compareTo(expected) >= 0);
  }

  private BigDecimal total(String filter) {
    return rig.api().get(TOTAL + filter).path("value").decimalValue();
  }

  private void send(String type, String data) {
    String event =
        OrderYear.event(OrderYear.ORDERS, "changing", events++, type, Instant.now(), data);
    rig.api().post("/api/events", "application/json", BodyPublishers.ofString(event));
  }
}
