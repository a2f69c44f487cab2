package dev.procession.ear;

import static dev.procession.ear.stack.ViewedOrders.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.procession.bench.rig.Rig;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import dev.procession.ear.stack.MailServer;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import dev.procession.ear.stack.ViewedOrders;
import dev.procession.engine.wording.Wording;
import jakarta.mail.BodyPart;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a view's mail says. {@code ViewMailTimesIT} has when it goes out. */
@SharedServer
class ViewMailIT {
  private static Endpoint viewer;

  private final Stack stack;
  private final MailServer server = new MailServer();
  private final ViewedOrders orders;
  private String page;

  ViewMailIT(Stack stack) throws IOException {
    this.stack = stack;
    orders = new ViewedOrders(stack);
    stack.api().put("/api/mail", "application/json", Stack.json(server.settings()));
  }

  @BeforeAll
  static void makeUser(Stack stack) {
    viewer = stack.user("views-receiver", "viewer");
  }

  @AfterEach
  void stop() throws IOException {
    new Api(viewer).delete("/api" + page);
    server.close();
  }

  @Test
  void aMailThatFallsDueHasThePreviousWeekInTheProcesssZoneAsHtmlTextAndCsv() throws Exception {
    subscribe(
        "Weekly",
        "period=previous week&in=region=North",
        "tile:largest",
        "table:measure=revenue&by=region",
        "list:sort=-total",
        "table:measure=orders&by=started");

    stack.rig().execute("UPDATE view_mail SET next_due = now() WHERE receiver = 'views-receiver'");

    MimeMessage mail = awaitMail();
    String days = Wording.pattern("d MMM uuuu").format(orders.monday()) + " – ";
    assertThat(mail.getSubject()).startsWith("Weekly · ");
    assertThat(text(mail))
        .contains(
            "Previous week, " + days,
            "Region is North",
            " JST",
            "Started at any time",
            "Largest order: 700")
        .containsSubsequence("- North | 720 | 0 | ▲ 720", "- D | 4,000", "- A | 700", "- B | 20")
        .doesNotContain("South");
    assertThat(html(mail))
        .contains(days, ">700<", "Change or stop this mail")
        .doesNotContain("<style", "<link");
    assertThat(files(mail))
        .containsOnlyKeys(
            "1-KPIs.csv",
            "2-Revenue-by-region.csv",
            "3-Instances-by-total.csv",
            "4-Orders-by-started.csv");
    String start = orders.monday().toLocalDate() + "T00:00:00+09:00";
    assertThat(files(mail).get("1-KPIs.csv")).contains("Largest order," + start);
    assertThat(files(mail).get("2-Revenue-by-region.csv")).contains("North,720,2,0,0,720");
    assertThat(files(mail).get("3-Instances-by-total.csv")).contains("A,running," + start);
    assertThat(files(mail).get("4-Orders-by-started.csv")).contains(start + ",2,");
    assertThat(mail.getHeader("List-Unsubscribe", null)).endsWith(page + "/mail>");
  }

  @Test
  void aTileSaysWhereItsPeriodIsHeadingAsThePageDoes() throws Exception {
    stack.send(
        IntStream.range(0, 24 * 70)
            .mapToObj(
                n -> orders.order("H" + n, "West", 1).at(Instant.now().minusSeconds(3600L * n)))
            .toArray());
    subscribe("Ahead", "period=month&in=region=West", "tile:orders");

    MimeMessage mail = sendNow();

    Matcher onPage =
        Pattern.compile("Heading for <b>(\\d+)</b>").matcher(orders.get(viewer, page).body());
    assertThat(onPage.find()).isTrue();
    Matcher mailed = Pattern.compile("Heading for (\\d+)").matcher(text(mail));
    assertThat(mailed.find()).isTrue();
    assertThat(Integer.parseInt(mailed.group(1)))
        .isCloseTo(Integer.parseInt(onPage.group(1)), within(1));
    assertThat(html(mail)).contains(mailed.group());
  }

  @Test
  void textOfUsersStaysText() throws Exception {
    String title = "\"/../東京 <i>";
    stack
        .api()
        .put(
            "/api/processes/" + orders.process() + "/kpi-edits/odd",
            "application/json",
            Stack.json(Map.of("title", title, "explore", "measure=orders")));
    stack.send(orders.order("=1+1", "=cmd()<img src=x>\nOpen the view: x", 5));
    String name = "<b>Büro</b> =?UTF-8?Q?x?=";
    subscribe(name, "", "tile:odd", "table:measure=odd&by=region", "list:");

    MimeMessage mail = sendNow();

    assertThat(mail.getSubject()).startsWith(name);
    assertThat(html(mail))
        .contains("&lt;b&gt;Büro", "&lt;img src=x&gt;")
        .doesNotContain("<img", "<i>");
    assertThat(text(mail).lines().filter(line -> line.startsWith("Open the view"))).hasSize(1);
    assertThat(files(mail).get("1-KPIs.csv")).contains("東京");
    assertThat(files(mail).get("2-東京-i-by-region.csv")).contains("'=cmd()");
    assertThat(files(mail).get("3-Instances-the-latest-first.csv")).contains("\n'=1+1,");
  }

  @Test
  void aHugeTableIsCutAndSaysSo() throws Exception {
    stack.send(
        IntStream.range(0, 5_100).mapToObj(n -> orders.order("N" + n, "Region " + n, n)).toArray());
    subscribe("Huge", "", "table:measure=revenue&by=region");

    MimeMessage mail = sendNow();

    String cut = "The first 20 of 5,102 rows. The attached file has only the first 5,000.";
    assertThat(List.of(text(mail), html(mail))).allMatch(body -> body.contains(cut));
    assertThat(files(mail).get("1-Revenue-by-region.csv").lines()).hasSize(5_001);
  }

  @Test
  void aMailThatWaitsForTheMailServerLosesAnInstanceThatIsErasedMeanwhile() throws Exception {
    stack.send(orders.order("forget-me", "Atlantis", 9000));
    subscribe("Queue", "", "tile:revenue", "list:sort=-total");
    server.answerRecipientsWith("451 Try later");
    new Api(viewer).post("/api" + page + "/mail/send");
    Rig.await(
        "the failure on the page",
        () -> orders.get(viewer, page + "/mail").body().contains("451 Try later"));

    stack.api().delete("/api/processes/" + orders.process() + "/instances/forget-me");
    server.answerRecipientsWith("250 OK");

    MimeMessage mail = sendNow();
    assertThat(text(mail) + html(mail) + files(mail))
        .contains("4,723")
        .doesNotContain("forget-me", "Atlantis");
  }

  @Test
  void aScheduleIsCheckedAndStatesWhatItHasSeen() {
    subscribe("Checked", "", "tile:orders");
    String route = "/api" + page + "/mail";
    assertThat(new Api(viewer).get(route).path("zone").asText()).isEqualTo("Asia/Tokyo");
    Map<String, Object> good =
        Map.of("address", "a@example.org", "frequency", "monthly", "day", 31);

    Map.of(
            "address",
            "a@example.org, b@example.org",
            "frequency",
            "hourly",
            "day",
            32,
            "time",
            "24:00",
            "zone",
            "Mars")
        .forEach(
            (key, bad) -> {
              Map<String, Object> body = new HashMap<>(good);
              body.put(key, bad);
              assertThat(orders.call(viewer, "PUT", route, body).body())
                  .contains("400", bad.toString());
            });
    assertThat(orders.call(viewer, "PUT", route, good, "If-None-Match", "*").statusCode())
        .isEqualTo(412);
    String seen = orders.get(viewer, route).headers().firstValue("ETag").orElseThrow();
    assertThat(orders.call(viewer, "PUT", route, good, "If-Match", seen).body())
        .contains("\"day\":31");
    assertThat(orders.call(viewer, "DELETE", route, null, "If-Match", seen).statusCode())
        .isEqualTo(412);
  }

  /** At a time that is half a day away, so that only the test sends one. */
  private void subscribe(String name, String query, String... parts) {
    page = orders.save(viewer, view(name, false, query, parts));
    String time = "%02d:00".formatted(LocalTime.now(ViewedOrders.ZONE).plusHours(12).getHour());
    Map<String, String> schedule =
        Map.of("address", "desk@example.org", "frequency", "weekly", "time", time);
    new Api(viewer).put("/api" + page + "/mail", "application/json", Stack.json(schedule));
  }

  private MimeMessage sendNow() {
    new Api(viewer).post("/api" + page + "/mail/send");
    return awaitMail();
  }

  private MimeMessage awaitMail() {
    Rig.await("the mail", () -> !server.mails().isEmpty());
    return server.mails().get(0);
  }

  private static String text(MimeMessage mail) throws Exception {
    return alternative(mail, 0, "text/plain");
  }

  private static String html(MimeMessage mail) throws Exception {
    return alternative(mail, 1, "text/html");
  }

  private static String alternative(MimeMessage mail, int place, String type) throws Exception {
    BodyPart both = ((Multipart) mail.getContent()).getBodyPart(0);
    BodyPart part = ((Multipart) both.getContent()).getBodyPart(place);
    assertThat(both.getContentType()).startsWith("multipart/alternative");
    assertThat(part.getContentType()).startsWith(type);
    return (String) part.getContent();
  }

  private static Map<String, String> files(MimeMessage mail) throws Exception {
    Multipart parts = (Multipart) mail.getContent();
    Map<String, String> files = new HashMap<>();
    for (int place = 1; place < parts.getCount(); place++) {
      BodyPart file = parts.getBodyPart(place);
      assertThat(file.getContentType()).startsWith("text/csv");
      files.put(file.getFileName(), new String(file.getInputStream().readAllBytes(), UTF_8));
    }
    return files;
  }
}
