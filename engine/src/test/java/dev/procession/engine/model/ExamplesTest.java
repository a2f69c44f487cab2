package dev.procession.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.procession.engine.TestData;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ExamplesTest {
  static String text(String name) throws Exception {
    return Files.readString(TestData.inProject("examples/" + name + ".yaml"));
  }

  @Test
  void anOrderGetsItsValuesAndShares() throws Exception {
    ModelRun order = new ModelRun(Model.parse("orders.yaml", text("orders")));
    order.at("09:00").on("Placed", "{'region': 'North'}");
    order.on("ItemAdded", "{'price': 19.90, 'quantity': 100}").on("Discounted", "{'percent': 10}");
    order.at("10:00").on("Held").at("11:00").on("Released");
    order.at("11:30").on("Shipped", "{'carrier': 'DHL'}").at("15:00").on("Delivered");

    assertThat(order.get("large")).isEqualTo("true");
    assertThat(order.get("holds")).isEqualTo("1");
    assertThat(order.shares())
        .contains(
            "orders 1 09:00 []",
            "open 1 09:00 []",
            "open -1 15:00 []",
            "revenue 1791 09:00 []",
            "timeToShip 5400 09:00 []",
            "slowDelivery 21600 15:00 []");
  }

  @Test
  void anIncidentGetsItsValuesAndShares() throws Exception {
    ModelRun incident = new ModelRun(Model.parse("incidents.yaml", text("incidents")));
    incident.at("09:00").on("New", "{'priority': 'High', 'made_sla': 'true'}");
    incident.at("09:10").on("Awaiting User Info", "{'reassignment_count': '2'}");
    incident.at("09:40").on("Resolved", "{'made_sla': false}");

    assertThat(incident.shares())
        .contains(
            "missedSla 1 09:00 []",
            "timeToResolve 2400 09:00 []",
            "userWait 1800 09:00 []",
            "mostReassigned 2 09:00 []",
            "updatesEach 3 09:00 []");
  }
}
