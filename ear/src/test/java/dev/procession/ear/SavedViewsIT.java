package dev.procession.ear;

import static dev.procession.ear.stack.ViewedOrders.view;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.ViewedOrders;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@SharedServer
class SavedViewsIT {
  private static final Map<String, String> DAILY =
      Map.of("address", "desk@example.org", "frequency", "daily");
  private static Endpoint admin;
  private static Endpoint editor;
  private static Endpoint viewer;

  private final Stack stack;
  private final ViewedOrders orders;

  SavedViewsIT(Stack stack) {
    this.stack = stack;
    orders = new ViewedOrders(stack);
  }

  @BeforeAll
  static void makeUsers(Stack stack) {
    admin = stack.rig().server().api();
    editor = stack.user("views-editor", "editor");
    viewer = stack.user("views-viewer", "viewer");
  }

  @Test
  void aPrivateViewIsToOthersLikeOneThatDoesNotExist() {
    Map<String, Object> secret = view("Secret", false, "", "tile:orders");
    String page = orders.save(viewer, secret);
    String api = "/api" + page;
    String editing = orders.views() + "/edit?id=" + page.replaceFirst(".*/", "");

    assertThat(List.of(page, page + "/mail", editing, api))
        .allMatch(route -> orders.get(viewer, route).statusCode() == 200)
        .allMatch(route -> orders.get(admin, route).statusCode() == 404);
    assertThat(
            List.of(
                orders.call(admin, "PUT", api, secret),
                orders.call(admin, "PUT", api + "/mail", DAILY),
                orders.call(admin, "POST", api + "/parts", Map.of("part", "tile:revenue")),
                orders.call(admin, "DELETE", api, null),
                orders.get(
                    viewer, api.replace(orders.process(), new ViewedOrders(stack).process()))))
        .allMatch(answer -> answer.statusCode() == 404);
    assertThat(List.of(orders.views(), "/api" + orders.views(), orders.views() + "/add?part=list:"))
        .allMatch(route -> orders.get(viewer, route).body().contains("Secret"))
        .noneMatch(route -> orders.get(admin, route).body().contains("Secret"));
  }

  @Test
  void onlyAnEditorSharesAViewOrChangesOneThatIsShared() {
    Map<String, Object> shared = view("For all", true, "", "tile:orders");
    assertThat(orders.call(viewer, "POST", "/api" + orders.views(), shared).statusCode())
        .isEqualTo(403);

    String api = "/api" + orders.save(admin, shared);

    Map<String, Object> taken = view("Mine", false, "", "tile:orders");
    assertThat(orders.get(viewer, api).statusCode()).isEqualTo(200);
    assertThat(orders.call(viewer, "PUT", api, taken).statusCode()).isEqualTo(403);
    assertThat(orders.call(viewer, "DELETE", api, null).statusCode()).isEqualTo(403);
    assertThat(orders.call(editor, "PUT", api, taken).statusCode()).isEqualTo(200);
    assertThat(orders.get(admin, api).statusCode()).isEqualTo(404);
  }

  @Test
  void aStaleOrRepeatedChangeDoesNothing() {
    Map<String, Object> first = view("First", false, "", "tile:orders");
    String api = "/api" + orders.save(viewer, first);
    String seen = orders.get(viewer, api).headers().firstValue("ETag").orElseThrow();
    Map<String, String> part = Map.of("part", "tile:revenue");

    assertThat(orders.call(viewer, "POST", api + "/parts", part, "If-Match", seen).statusCode())
        .isEqualTo(200);

    assertThat(
            List.of(
                orders.call(viewer, "POST", api + "/parts", part, "If-Match", seen),
                orders.call(viewer, "PUT", api, first, "If-Match", seen),
                orders.call(viewer, "DELETE", api, null, "If-Match", seen)))
        .allMatch(answer -> answer.statusCode() == 412);
    assertThatThrownBy(() -> orders.save(viewer, first))
        .hasMessageContaining("named 'First' already");
    assertThat(new Api(viewer).get("/api" + orders.views()).findValues("parts"))
        .hasToString("[[\"tile:orders\",\"tile:revenue\"]]");
  }

  @Test
  void whatAViewCouldNotShowIsRefusedWithTheReason() {
    String[] tables =
        IntStream.range(0, 11).mapToObj("list:search=%d"::formatted).toArray(String[]::new);
    Map.of(
            "a name of 1 to 100", view(" ", false, "", "tile:orders"),
            "found 'by'", view("V", false, "by=region", "tile:orders"),
            "Expected a period", view("V", false, "period=soon", "tile:orders"),
            "colour", view("V", false, "in=colour=red", "tile:orders"),
            "a KPI of this process", view("V", false, "", "tile:profit"),
            "begins with tile:", view("V", false, "", "orders"),
            "a table's measure", view("V", false, "", "table:by=region"),
            "weight", view("V", false, "", "list:sort=-weight"),
            "up to 10 of them", view("V", false, "", tables))
        .forEach(
            (reason, view) -> {
              HttpResponse<String> answer =
                  orders.call(viewer, "POST", "/api" + orders.views(), view);
              assertThat(answer.statusCode()).as(reason).isEqualTo(400);
              assertThat(answer.body()).contains(reason);
            });
  }

  @Test
  void aTableIsAddedAsExploreShowsItWhateverIsLeftInItsAddress() {
    orders.save(viewer, view("Mine", false, "", "tile:orders"));

    String route =
        Api.route(orders.views() + "/add?part=%s", "table:measure=of:region&function=avg&by=gone");

    assertThat(orders.get(viewer, route).body())
        .contains("\"table:measure=of%3Aregion&amp;function=distinct\"");
  }

  @Test
  void aUserHasAtMostFiftyPrivateViewsOfAProcess() {
    IntStream.range(0, 50)
        .forEach(n -> orders.save(viewer, view("V" + n, false, "", "tile:orders")));

    Map<String, Object> more = view("More", false, "", "tile:orders");
    assertThatThrownBy(() -> orders.save(viewer, more)).hasMessageContaining("50 private views");
    assertThat(orders.get(editor, orders.save(editor, more)).statusCode()).isEqualTo(200);
  }

  @Test
  void aViewOutlivesWhatALaterModelDropsAndSaysWhatIsMissing() {
    String[] parts = {
      "tile:revenue",
      "tile:orders",
      "table:measure=of:total&function=sum",
      "table:measure=orders&by=region",
      "list:sort=-total"
    };
    String page = orders.save(viewer, view("Old", false, "in=region=North", parts));

    stack
        .rig()
        .deploy(
            orders.process(),
            "process: %s\nkpis: {orders: {count: instances}}\n".formatted(orders.process()));

    assertThat(orders.get(viewer, page).body())
        .contains("A part of the filter no longer fits", "Revenue is missing", "id=\"kpi-orders\"")
        .contains("no longer has what this table measures", "cannot be broken down by")
        .contains("no longer has what this list is sorted by");
    ObjectNode stored = (ObjectNode) new Api(viewer).get("/api" + page);
    assertThat(
            orders
                .call(viewer, "PUT", "/api" + page, stored.put("name", "Renamed").without("id"))
                .statusCode())
        .isEqualTo(200);
  }

  @Test
  void endingTheMailsOfOthersWaitsForAConfirmation() {
    String api = "/api" + orders.save(editor, view("Team", true, "", "tile:orders"));
    orders.call(viewer, "PUT", api + "/mail", DAILY);
    Map<String, Object> own = view("Team", false, "", "tile:orders");

    assertThat(orders.call(editor, "DELETE", api, null).body()).contains("mail to 1 other user");
    assertThat(orders.call(editor, "PUT", api, own).statusCode()).isEqualTo(409);
    assertThat(orders.get(viewer, api + "/mail").statusCode()).isEqualTo(200);

    assertThat(orders.call(editor, "PUT", api + "?confirm=true", own).statusCode()).isEqualTo(200);
    orders.call(editor, "PUT", api, view("Team", true, "", "tile:orders"));
    assertThat(orders.get(viewer, api + "/mail").body())
        .contains("You do not get this view by mail");
  }

  @Test
  void aDeletedUserTakesTheirOwnViewsAndMailsAndADeletedProcessAll() throws SQLException {
    List<Long> before = rows();
    Endpoint leaver = stack.user("views-leaver", "editor");
    String shared = "/api" + orders.save(leaver, view("Team", true, "", "tile:orders"));
    String own = "/api" + orders.save(leaver, view("Own", false, "", "tile:orders"));
    orders.call(leaver, "PUT", own + "/mail", DAILY);
    orders.call(leaver, "PUT", shared + "/mail", DAILY);
    orders.call(viewer, "PUT", shared + "/mail", DAILY);

    stack.api().delete("/api/users/views-leaver");
    assertThat(rows()).isEqualTo(before.stream().map(count -> count + 1).toList());

    stack.api().delete("/api/processes/%1$s?confirm=%1$s".formatted(orders.process()));
    assertThat(rows()).isEqualTo(before);
  }

  private List<Long> rows() throws SQLException {
    try (Connection connection = stack.rig().connect()) {
      List<Long> counts = new ArrayList<>();
      for (String rows : List.of("saved_view", "view_mail", "destination WHERE kind = 'view'")) {
        counts.add(Rig.number(connection, "SELECT count(*) FROM " + rows).longValue());
      }
      return counts;
    }
  }
}
