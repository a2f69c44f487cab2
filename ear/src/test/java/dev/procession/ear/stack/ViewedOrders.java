package dev.procession.ear.stack;

import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** A new process with three orders of the previous week and one of today, for tests of views. */
public final class ViewedOrders {
  public static final ZoneId ZONE = ZoneId.of("Asia/Tokyo");
  public static final String MODEL =
      """
      process: %s
      zone: Asia/Tokyo
      events: {Placed: {fields: {region: string, total: integer}}, Delivered: }
      end: [Delivered]
      metrics:
        region: {type: string, set: {Placed: event.region}}
        total: {type: integer, set: {Placed: event.total}}
      kpis:
        orders: {title: Orders, count: instances}
        revenue: {title: Revenue, sum: total, by: [region]}
        largest: {title: Largest order, max: total, target: 100, better: lower}
      """;
  private static final AtomicInteger PROCESSES = new AtomicInteger();

  private final String process = "viewed-" + PROCESSES.incrementAndGet();
  private final Stack stack;
  private final ZonedDateTime monday =
      LocalDate.now(ZONE).with(DayOfWeek.MONDAY).minusWeeks(1).atStartOfDay(ZONE);

  public ViewedOrders(Stack stack) {
    this.stack = stack;
    stack.rig().deploy(process, MODEL.formatted(process));
    stack.send(
        order("A", "North", 700),
        order("B", "North", 20),
        order("C", "South", 3),
        order("D", "North", 4000).without("time"));
  }

  public String process() {
    return process;
  }

  /** The start of the previous week. */
  public ZonedDateTime monday() {
    return monday;
  }

  /** An order at the very start of the previous week. */
  public Sample order(String id, String region, int total) {
    return Sample.event(process, id, "Placed")
        .at(monday.toInstant())
        .with("data", Map.of("region", region, "total", total));
  }

  public String views() {
    return "/processes/" + process + "/views";
  }

  /** The body of a view. */
  public static Map<String, Object> view(
      String name, boolean shared, String query, String... parts) {
    return Map.of("name", name, "shared", shared, "query", query, "parts", parts);
  }

  /** Saves a view, and returns the address of its page. */
  public String save(Endpoint user, Map<String, Object> view) {
    return views()
        + "/"
        + new Api(user).post("/api" + views(), "application/json", Stack.json(view)).path("id");
  }

  /** Takes the names and values of further headers. */
  public HttpResponse<String> call(
      Endpoint user, String method, String route, Object body, String... headers) {
    HttpRequest.Builder request =
        stack
            .anonymous(route)
            .header("Authorization", Stack.basic(user.user(), user.password()))
            .method(method, body == null ? HttpRequest.BodyPublishers.noBody() : Stack.json(body));
    return stack.call(headers.length == 0 ? request : request.headers(headers));
  }

  public HttpResponse<String> get(Endpoint user, String route) {
    return call(user, "GET", route, null);
  }
}
