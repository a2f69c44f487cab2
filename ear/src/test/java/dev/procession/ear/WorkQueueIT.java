package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.engine.forecast.Parcels.hours;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.procession.api.Event;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.forecast.Parcels;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@SharedServer
@Tag(Browsing.TAG)
class WorkQueueIT {
  @RegisterExtension private static final Browsing BROWSER = new Browsing();

  private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);

  @Test
  void theApiForecastsSortsAndFiltersRunningInstances(Stack stack) {
    Parcels shop = begin(stack, "queue-api", "");
    String process = "/api/processes/queue-api";

    JsonNode urgent = stack.instance("queue-api", "<urgent>");
    Assertions.assertThat(urgent.get("age").asLong()).isBetween(47 * 3600L, 48 * 3600L);
    Assertions.assertThat(urgent.at("/deadlines/0/risk").asDouble()).isGreaterThan(0.7);
    Assertions.assertThat(
            Stream.of("earliest", "end", "latest")
                .map(each -> Instant.parse(urgent.at("/forecast/" + each).asText())))
        .isSorted()
        .allMatch(now::isBefore);
    Assertions.assertThat(stack.instance("queue-api", "P1").get("forecast").isNull()).isTrue();

    Function<String, List<String>> ids =
        query -> stack.api().get(process + query).get("items").findValuesAsText("id");
    Assertions.assertThat(ids.apply("/instances?sort=-risk&limit=3"))
        .containsExactly("<urgent>", "east", "west");
    Assertions.assertThat(ids.apply("/instances?sort=timeLeft&limit=3"))
        .containsExactly("<urgent>", "west", "east");
    Assertions.assertThat(ids.apply("/instances?where=risk%3E0.7")).containsExactly("<urgent>");
    Assertions.assertThat(
            stack.api().list(process + "/queue?sort=-age", 10).stream()
                .map(each -> each.get("id").asText()))
        .containsExactly("shipped", "<urgent>", "west", "east");
    Assertions.assertThat(
            stack
                .call(stack.request(process + "/queue?format=csv&in=region%3DWest"))
                .body()
                .lines())
        .hasSize(2)
        .last(InstanceOfAssertFactories.STRING)
        .startsWith("west,")
        .contains(",Paid,", ",late,", "with region West");

    Instant then = now.minus(hours(200));
    String events =
        Stream.of(
                shop.paid("X", "West", then),
                shop.paid("Y", "West", then),
                shop.event("Y", "Delivered", now))
            .map(CloudEvents::write)
            .collect(joining(",", "[", "]"));
    JsonNode items =
        stack
            .api()
            .post(process + "/forecast", "application/json", BodyPublishers.ofString(events))
            .get("items");
    Assertions.assertThat(Instant.parse(items.at("/0/end").asText()))
        .isBetween(then.plus(hours(30)), then.plus(hours(40)));
    Assertions.assertThat(items.at("/1/end").asText()).isEqualTo(now.toString());
    Assertions.assertThat(stack.api().find(process + "/instances/X").isMissingNode()).isTrue();

    Assertions.assertThat(
            stack
                .run("forecast", "--process", "queue-api")
                .done()
                .lines()
                .skip(1)
                .findFirst()
                .orElseThrow())
        .startsWith("<urgent>");
    Assertions.assertThat(stack.run("forecast", "--process", "queue-api", "--backtest").done())
        .containsPattern("mean absolute error +\\d")
        .containsPattern("80% range held in +\\d+%")
        .containsPattern("'late', in \\d+ forecasts just after an event: AUC 0\\.[7-9]");
    Rig.await(
        "the warning",
        () ->
            stack
                .api()
                .get("/api/alerts?process=queue-api&status=open")
                .toString()
                .contains("<urgent> may miss"));
  }

  @Test
  void aManagerGoesFromTheBacklogToTheQueueAndToAnInstance(Stack stack) {
    // The model's own values of these names must not take the place of the queue's.
    begin(stack, "queue-page", "  waiting: {type: float, is: 4 hours}\n");
    Page page = BROWSER.open(stack.rig().server().api(), "/processes/queue-page");
    assertThat(page.locator("#by-age .line"))
        .hasText(new String[] {"Under 4 h 2", "4 h to 1 d 0", "1 d to 2 d 1", "2 d to 4 d 1"});
    page.locator("#by-age .line").first().click();
    Locator rows = page.locator("#queue tbody th");
    assertThat(rows).hasText(new String[] {"west", "east"});

    page.navigate("/processes/queue-page/queue");
    assertThat(rows).hasText(new String[] {"<urgent>", "east", "west", "shipped"});
    assertThat(page.locator("#queue tbody tr").nth(1))
        .containsText("earlier instances after Paid, with region East");
    assertThat(page.locator("#quality")).containsText("The 80% range held in");
    link(page, "Since").click();
    assertThat(rows).hasText(new String[] {"<urgent>", "shipped", "west", "east"});
    page.setViewportSize(360, 740);
    Assertions.assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);

    link(page, "<urgent>").click();
    assertThat(page.locator(".figures").first()).containsText("Age1 d 23 h");
    assertThat(page.locator("#deadlines")).containsText("Risk of missing it");
    assertThat(page.locator("#forecast")).containsText("Expected end");
    assertThat(page.locator("#values")).containsText("Waiting4 h");
  }

  @Test
  void withTooLittleHistoryTheQueueHasNoForecastsAndSaysWhy(Stack stack) {
    stack.rig().deploy("queue-new", "process: queue-new\n" + Parcels.SETTINGS);
    stack.send(CloudEvents.write(new Parcels("queue-new").paid("A", "East", now)));

    JsonNode instance = stack.instance("queue-new", "A");
    Assertions.assertThat(List.of(instance.get("forecast"), instance.at("/deadlines/0/risk")))
        .allMatch(JsonNode::isNull);
    Page page = BROWSER.open(stack.rig().server().api(), "/processes/queue-new/queue?sort=nothing");
    assertThat(page.locator("#results")).containsText("That order is not applied");
    assertThat(page.locator("#results")).containsText("too little history to forecast an end");
    assertThat(page.locator("#queue thead th"))
        .hasText(new String[] {"Instance", "Time left", "Age", "Stands at", "Since"});
  }

  private Parcels begin(Stack stack, String process, String moreMetrics) {
    Parcels shop = new Parcels(process);
    stack
        .rig()
        .deploy(
            process,
            "process: "
                + process
                + "\n"
                + Parcels.SETTINGS.replace("metrics:\n", "metrics:\n" + moreMetrics));
    List<Event> events = new ArrayList<>(shop.history(400, now));
    events.add(shop.paid("<urgent>", "East", now.minus(hours(47))));
    events.add(shop.paid("east", "East", now.minus(hours(1.2))));
    events.add(shop.paid("west", "West", now.minus(hours(1.5))));
    events.add(shop.paid("shipped", "East", now.minus(hours(50))));
    events.add(shop.event("shipped", "Shipped", now.minus(hours(10))));
    stack.rig().post(events.stream().map(CloudEvents::write).toList());
    stack.rig().awaitApplied();
    return shop;
  }
}
