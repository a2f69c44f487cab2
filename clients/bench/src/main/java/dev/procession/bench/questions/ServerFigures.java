package dev.procession.bench.questions;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import dev.procession.cli.client.Api;
import dev.procession.cli.terminal.Failure;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The API's figures behind each question, under the names that the reference gives them. */
record ServerFigures(Api api, ZoneId zone) {
  static final String PROCESS = "/api/processes/orders";
  static final String TABLE = PROCESS + "/measure?avg=total&by=region&by=carrier";

  private static final List<String> TILES =
      List.of(
          "orders?step=day&by=region",
          "open?step=day",
          "revenue?step=day&by=region",
          "largest?step=day",
          "timeToShip?step=day&by=carrier",
          "slowDelivery?step=day",
          "lateOrders?step=day&by=region");

  /** The reference computes percentiles in floating point. */
  private static final double TOLERANCE = 1e-9;

  /**
   * Fails unless the reference's figures are the server's. A figure that one side lacks counts as
   * 0, except the open orders of a day on which none began or ended.
   */
  static void expectSame(
      String what, Map<String, BigDecimal> reference, Map<String, BigDecimal> server) {
    if (reference.isEmpty()) {
      throw new Failure("Expected the reference to have figures for %s, but found none.", what);
    }
    for (String name : Sets.union(reference.keySet(), server.keySet())) {
      double expected = reference.getOrDefault(name, BigDecimal.ZERO).doubleValue();
      double found = server.getOrDefault(name, BigDecimal.ZERO).doubleValue();
      boolean carriedOver = name.startsWith("open/") && !reference.containsKey(name);
      if (!carriedOver && Math.abs(expected - found) > TOLERANCE * Math.abs(expected)) {
        throw new Failure(
            "Expected %s in %s to be %s as in the instance rows, but found %s.",
            name, what, reference.get(name), server.get(name));
      }
    }
  }

  Map<String, BigDecimal> dashboard(OrderFilter filter) {
    // Without a filter percentiles come from cells, and are not exact. This one keeps all.
    String exact = filter == OrderFilter.NONE ? "has=Placed" : filter.parameters;
    Map<String, BigDecimal> figures = new HashMap<>();
    JsonNode summary = api.get(PROCESS + "?" + exact);
    put(figures, summary.path("events"), "events");
    put(figures, summary.path("variants"), "variants");
    put(figures, summary.at("/span/median"), "span");
    for (String tile : TILES) {
      JsonNode kpi = api.get(PROCESS + "/kpis/" + tile + "&" + exact);
      String name = kpi.path("name").asText();
      put(figures, kpi.path("value"), name);
      for (JsonNode row : kpi.path("rows")) {
        put(figures, row.path("value"), name, row.at("/members/0").asText());
      }
      for (JsonNode point : kpi.path("series")) {
        LocalDate day = LocalDate.ofInstant(Instant.parse(point.path("start").asText()), zone);
        put(figures, point.path("value"), name, day.toString());
      }
    }
    return figures;
  }

  Map<String, BigDecimal> table(OrderFilter filter) {
    Map<String, BigDecimal> figures = new HashMap<>();
    for (JsonNode row : api.get(filter.on(TABLE)).path("rows")) {
      String members = row.at("/members/0").asText() + "/" + row.at("/members/1").asText();
      put(figures, row.path("instances"), members, "instances");
      put(figures, row.path("value"), members, "value");
    }
    return figures;
  }

  Map<String, BigDecimal> map(OrderFilter filter) {
    Map<String, BigDecimal> figures = new HashMap<>();
    JsonNode map = api.get(filter.on(PROCESS + "/map"));
    for (JsonNode node : map.path("nodes")) {
      put(figures, node.path("count"), node.path("activity").asText());
    }
    for (JsonNode edge : map.path("edges")) {
      String name = edge.path("from").asText() + "/" + edge.path("to").asText();
      put(figures, edge.path("count"), name, "count");
      put(figures, edge.path("total"), name, "total");
    }
    return figures;
  }

  Map<String, BigDecimal> mapAndVariants(OrderFilter filter) {
    Map<String, BigDecimal> figures = map(filter);
    for (JsonNode variant : api.get(filter.on(PROCESS + "/variants?limit=8")).path("items")) {
      String id = variant.path("id").asText();
      put(figures, variant.path("instances"), id, "instances");
      put(figures, variant.at("/span/avg"), id, "avg");
      put(figures, variant.at("/span/median"), id, "median");
    }
    return figures;
  }

  private static void put(Map<String, BigDecimal> figures, JsonNode value, String... name) {
    if (value.isNumber()) {
      figures.put(String.join("/", name), value.decimalValue());
    }
  }
}
