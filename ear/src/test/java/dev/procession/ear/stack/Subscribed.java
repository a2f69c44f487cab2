package dev.procession.ear.stack;

import static dev.procession.ear.stack.Sample.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Rig;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A new process whose orders are late after a minute, and one subscription to its alerts. */
public final class Subscribed implements AutoCloseable {
  private static final String MODEL =
      """
      process: %s
      events: {Paid: , Shipped: {fields: {parcels: integer}}}
      triggers:
        late:
          when: all Paid() -> (wait(%d seconds) and not Shipped())
          alert: "{instance} is late"
      """;
  private static final AtomicInteger PROCESSES = new AtomicInteger();

  private final String process = "alerting-" + PROCESSES.incrementAndGet();
  private final Instant paid = Instant.now().minusSeconds(600).truncatedTo(ChronoUnit.SECONDS);
  private final Stack stack;
  private final long id;

  /** The kind is {@code mail} or {@code webhook}. */
  public Subscribed(Stack stack, String kind, String address) {
    this.stack = stack;
    allow(60);
    Map<String, Object> wanted = Map.of(kind, address, "process", process, "every", 0);
    id =
        stack
            .api()
            .post("/api/subscriptions", "application/json", Stack.json(wanted))
            .path("id")
            .asLong();
  }

  public String process() {
    return process;
  }

  public String route() {
    return "/api/subscriptions/" + id;
  }

  /** Deploys a model that allows so long for shipping. */
  public void allow(int seconds) {
    stack.rig().deploy(process, MODEL.formatted(process, seconds));
  }

  /** An event, so many seconds after the orders were paid ten minutes ago. */
  public Sample sample(String instance, String type, int seconds) {
    return event(process, instance, type).at(paid.plusSeconds(seconds));
  }

  public void raise(String instance) {
    stack.send(sample(instance, "Paid", 0));
  }

  public void withdraw(String instance) {
    stack.send(sample(instance, "Shipped", 30));
  }

  public JsonNode status() {
    return stack.api().list("/api/subscriptions", 1000).stream()
        .filter(each -> each.path("id").asLong() == id)
        .findFirst()
        .orElseThrow();
  }

  /** Changes columns of its destination, such as {@code failures = 19}. */
  public void set(String columns) throws SQLException {
    stack.rig().execute("UPDATE destination SET " + columns + " WHERE id = " + id);
  }

  /** Waits until nothing waits. */
  public void awaitSent() {
    Rig.await("the delivery", () -> status().path("waiting").asInt() == 0);
  }

  /** Waits for a delivery to fail, and returns why it did. */
  public String awaitFailure() {
    Rig.await("a failure", () -> status().hasNonNull("failure"));
    return status().path("failure").asText();
  }

  @Override
  public void close() {
    stack.api().delete(route());
  }
}
