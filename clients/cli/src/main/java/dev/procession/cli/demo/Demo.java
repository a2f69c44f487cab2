package dev.procession.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Comparators;
import com.google.common.io.Files;
import com.google.common.io.Resources;
import dev.procession.api.Event;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Backlog;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.client.EventSender;
import dev.procession.cli.client.Models;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Feeds a server from two simulated shops. It takes up where the server's data leaves off. */
public final class Demo {
  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  /** Reaches the start of the previous month, with which the dashboard compares this month. */
  private static final Duration HISTORY = Duration.ofDays(63);

  private static final Duration BACKLOG_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration TICK = Duration.ofMillis(250);
  private static final Duration RETRY = Duration.ofSeconds(2);

  /** A little over the model's target for a month. */
  private static final double REVENUE = 265_000;

  /** Orders a second: far above the history's, so that figures move while someone watches. */
  private static final double LIVE_RATE = 0.6;

  /** Enough for some open alerts and unlinked payments, and too few to slow the start. */
  private static final double SALES_HISTORY_RATE = 15.0 / Duration.ofDays(1).toSeconds();

  private static final double SALES_LIVE_RATE = 0.1;

  /** Files of {@code examples}, each named after its process. */
  private static final List<String> MODELS =
      List.of(
          "orders.yaml",
          "order-to-cash/payments.yaml",
          "order-to-cash/shipments.yaml",
          "order-to-cash/sales.yaml",
          "order-to-cash/customers.yaml");

  private static final String DIAGRAM = "orders.bpmn";
  private static final String VIEW = "orders-view.json";

  private final Api api;
  private final Endpoint broker;
  private final ResultPrinter output;
  private final Shop web;
  private final Shop trade;

  /**
   * Deploys each model, the diagram and a view where its process has none, and reads how far
   * earlier runs came.
   */
  public Demo(Api api, Endpoint broker, ResultPrinter output) throws IOException {
    this.api = api;
    this.broker = broker;
    this.output = output;
    Backlog.awaitEmpty(api, BACKLOG_TIMEOUT);
    web = open(OrderKind.WEB);
    trade = open(OrderKind.TRADE);
    for (String file : MODELS) {
      String process = Files.getNameWithoutExtension(file);
      if (api.find(Api.route("/api/processes/%s", process)).path("version").asInt() == 0) {
        String yaml = Resources.toString(Resources.getResource(Demo.class, file), UTF_8);
        new Models(api, process, output.notes()).deploy(yaml, Demo::refuseRemoval);
      }
    }
    String orders = OrderKind.WEB.process;
    if (api.find(Api.route("/api/processes/%s/diagram/elements", orders)).isMissingNode()) {
      byte[] diagram = Resources.toByteArray(Resources.getResource(Demo.class, DIAGRAM));
      new Models(api, orders, output.notes()).deployDiagram(DIAGRAM, diagram, "");
    }
    String views = Api.route("/api/processes/%s/views", orders);
    if (api.list(views, 1).isEmpty()) {
      byte[] view = Resources.toByteArray(Resources.getResource(Demo.class, VIEW));
      api.post(views, "application/json", BodyPublishers.ofByteArray(view));
    }
  }

  /** Sends all that has happened up to now, and waits until the server shows it. */
  public void catchUp() {
    ZonedDateTime now = ZonedDateTime.now(ZONE);
    double rate = Shop.rateToEarn(REVENUE, Duration.ofDays(now.toLocalDate().lengthOfMonth()));
    List<Event> history = trade.runUntil(now.toInstant(), SALES_HISTORY_RATE);
    history.addAll(web.runUntil(now.toInstant(), rate));
    output.note("Sending %,d events of simulated history ...", history.size());
    try (EventSender sender = new EventSender(broker)) {
      history.forEach(sender::send);
      sender.commit();
    }
    Backlog.awaitEmpty(api, BACKLOG_TIMEOUT);
  }

  /**
   * Sends events as they happen, also across a restart of the server.
   *
   * @param stopsWithin waits for the end of the demo, and tells whether it came
   */
  public void stream(Predicate<Duration> stopsWithin) {
    List<Event> unsent = new ArrayList<>();
    boolean reported = false;
    do {
      try (EventSender sender = new EventSender(broker)) {
        while (!stopsWithin.test(TICK)) {
          unsent.addAll(web.runUntil(Instant.now(), LIVE_RATE));
          unsent.addAll(trade.runUntil(Instant.now(), SALES_LIVE_RATE));
          unsent.forEach(sender::send);
          sender.commit();
          unsent.clear();
          reported = false;
        }
      } catch (Failure e) {
        if (!reported && !stopsWithin.test(RETRY)) {
          output.note("The simulated shop waits for the broker. %s", e.getMessage());
          reported = true;
        }
      }
    } while (!stopsWithin.test(RETRY));
  }

  private static void refuseRemoval(String loss) {
    throw new Failure("%s.", loss);
  }

  private Shop open(OrderKind kind) {
    String route = Api.route("/api/processes/%s", kind.process);
    Instant opens = Instant.now().minus(HISTORY);
    List<JsonNode> running = List.of();
    if (api.find(route).path("instances").asLong() > 0) {
      opens = Comparators.max(opens, latestOrder(kind, route).plusSeconds(1));
      running = api.list(route + "/instances?status=running&limit=5000", 1_000_000);
    }
    Shop shop = new Shop(kind, opens, ZONE, opens.getEpochSecond() + kind.process.hashCode());
    running.forEach(order -> shop.resume(order.path("id").asText(), order.path("events").asInt()));
    return shop;
  }

  private Instant latestOrder(OrderKind kind, String route) {
    List<JsonNode> latest = api.list(route + "/instances?limit=1&search=" + kind.prefix, 1);
    if (latest.isEmpty()) {
      throw new Failure(
          "This server has %s that are not simulated. Give the demo its own folder with --data.",
          kind.process);
    }
    return Instant.parse(latest.get(0).path("started").asText());
  }
}
