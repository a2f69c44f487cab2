package dev.procession.ear;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.procession.ear.stack.Browsing.button;
import static dev.procession.ear.stack.Browsing.link;
import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mending and erasing what mapped chains reject. These run on {@link ChainIT}'s server. */
interface MappedChainTests {
  String TIME = "2026-03-02T09:15:00Z";

  /** Each is bound to the process of its name, and {@code moved} takes the time out of the body. */
  String MAPPED_CHAINS =
      """
        copied-in: [host: {process: copied-in}, mapperCodec: {towardsHost: {%1$s}}, jsonCodec, httpTransport]
        till: [host: {process: sales}, mapperCodec: {towardsHost: {%1$s}}, jsonCodec, httpTransport]
        returns: [host: {process: returns}, mapperCodec: {towardsHost: {%1$s}}, jsonCodec, httpTransport]
        moved:
          - host: {process: moved}
          - mapperCodec:
              towardsHost:
                mapFrom: {metadata.subject: payload.order, metadata.time: payload.at}
                lookup: {metadata.type: {from: payload.status, values: {P: Paid}}}
          - jsonCodec
          - httpTransport
      """
          .formatted(
              "copyFrom: {metadata.subject: payload.order, metadata.type: payload.status, "
                  + "metadata.time: payload.at}");

  Stack stack();

  Page open(String route);

  @Test
  default void aMendedBodyMakesTheMetadataAnewAndABadOneIsRejectedAgain() throws SQLException {
    for (long id :
        List.of(reject("copied-in", order("M1", "soon")), storeAsV1("copied-in", "M2"))) {
      String route = "/api/rejected/" + id;
      JsonNode message = stack().api().get(route);
      String body = message.path("body").asText();
      assertThat(message.at("/fields/metadata.time").asText()).isEqualTo("soon");

      HttpResponse<String> again = stack().post(route + "/replace", body.replace("soon", "later"));
      assertThat(again.statusCode()).isEqualTo(400);
      assertThat(again.body()).contains("rejected again", "later");
      assertThat(stack().post(route + "/replace", body.replace("soon", TIME)).body())
          .contains("It gave 1 event");
    }
    assertThat(started("copied-in", "M1")).isEqualTo(TIME);
    assertThat(started("copied-in", "M2")).isEqualTo(TIME);
  }

  @Test
  default void theCommandShowsAndSetsAValueThatWasMovedOutOfTheBody(@TempDir Path folder)
      throws IOException {
    long id = reject("moved", order("M3", "soon"));
    Stack.Ran shown = stack().run("rejected", "show", id);
    assertThat(shown.out()).doesNotContain("soon");
    assertThat(shown.err()).contains("metadata.time: soon", "metadata.subject: M3");
    assertThat(stack().run("rejected", "retry", id).err()).contains("rejected again", "soon");
    assertThat(stack().run("rejected", "replace", id).err()).contains("neither");

    Path body = Files.writeString(folder.resolve("body.json"), shown.out());
    assertThat(stack().run("rejected", "replace", id, body, "--set", "time=" + TIME).done())
        .contains("is settled", "1 event");

    assertThat(started("moved", "M3")).isEqualTo(TIME);
  }

  @Test
  default void thePageShowsAMovedValueAndSendsItOnOnceItIsMended() {
    Page page = open("/operations/repairs/" + reject("moved", order("M4", "soon")));
    assertThat(page.getByLabel("metadata.time")).hasValue("soon");
    button(page, "Send it on as written here").click();
    assertThat(page.locator("#outcome.bad")).containsText("rejected again");

    page.getByLabel("metadata.time").fill(TIME);
    button(page, "Send it on as written here").click();

    assertThat(page.locator("#outcome.good")).containsText("It gave 1 event");
    assertThat(started("moved", "M4")).isEqualTo(TIME);
  }

  @Test
  default void erasingAnInstanceTakesItsMessagesWhereverTheyStoppedAndNoOthers()
      throws SQLException {
    stack().send(event("moved", "E1", "Placed"));
    long mended = reject("moved", order("E2", "soon"));
    stack().run("rejected", "replace", mended, "--set=subject=E1", "--set=time=" + TIME).done();
    List<Long> own =
        List.of(
            reject("moved", order("E1", "soon")),
            reject("moved", order("E1", TIME).replace("\"P\"", "\"unknown\"")),
            reject("moved", order("E1", TIME).replace("}", ", oops}")),
            storeAsV1("moved", "E1"),
            mended);
    List<Long> others =
        List.of(reject("copied-in", order("E1", "soon")), reject("moved", order("E10", "soon")));

    assertThat(stack().run("erase", "moved", "E1").done())
        .contains("5 rejected messages", "still a word in 1 rejected message: " + others.get(0));

    assertThat(own).noneMatch(this::isReadable);
    assertThat(others).allMatch(this::isReadable);
    assertThat(stack().api().get("/api/repairs").findValuesAsText("rejected"))
        .doesNotContain("" + mended);
  }

  @Test
  default void deletingAProcessOnItsPageTakesAllThatItsChainRejectedAndOffersTheMentions()
      throws SQLException {
    stack().send(event("sales", "S1", "Placed"), event("sales", "S1", "Paid"));
    List<Long> own =
        List.of(
            reject("till", order("S1", "soon")),
            reject("till", "no JSON"),
            storeAsV1("till", "S2"));
    long foreign = reject("returns", order("S1", "soon").replace("}", ", \"process\": \"sales\"}"));
    long unknown = reject("cbe", "<export of='sales'");
    Page page = open("/operations/models");
    page.locator("a[href$='process=sales']").click();
    assertThat(page.locator("#extent"))
        .containsText(Pattern.compile("Instances1\\s*Events2.*messages3", Pattern.DOTALL));

    page.getByLabel("Type its name").fill("Sales");
    button(page, "Delete this process").click();
    assertThat(page.locator("#outcome.bad")).containsText("Nothing is deleted");
    page.getByLabel("Type its name").fill("sales");
    button(page, "Delete this process").click();
    assertThat(page.locator("#mentions li")).hasCount(2);
    button(page, "Erase the ticked messages").click();
    assertThat(page.locator("#outcome")).containsText("Erased 1 rejected message");
    link(page, "Keep them").click();

    assertThat(stack().api().find("/api/processes/sales").isMissingNode()).isTrue();
    assertThat(own).noneMatch(this::isReadable);
    assertThat(List.of(foreign, unknown)).filteredOn(this::isReadable).containsExactly(foreign);
  }

  @Test
  default void aMessageGoesWithItsProcessAlsoOnceItsChainIsGone() throws IOException {
    stack().send(event("east", "A", "Placed"));
    Path inbox = Files.createDirectories(stack().rig().folder().resolve("bound/east"));
    Files.writeString(inbox.resolve("a.jsonl"), "no event");
    Rig.await("the file", () -> Files.exists(inbox.resolve("done/a.jsonl")));
    long id = newest();
    Files.move(inbox, stack().rig().folder().resolve("east"));
    Rig.await("its end", () -> stack().api().find("/api/chains/bound-east").isMissingNode());

    stack().run("delete", "east", "--confirm=east").done();

    assertThat(isReadable(id)).isFalse();
  }

  private static String order(String id, String time) {
    return "{\"order\": \"%s\", \"status\": \"P\", \"at\": \"%s\"}".formatted(id, time);
  }

  private long reject(String chain, String body) {
    assertThat(stack().post("/api/chains/" + chain + "/messages", body).body())
        .contains("\"rejected\":1");
    return newest();
  }

  /** Stores a message with a bad time as the first schema has it, with no addressee. */
  private long storeAsV1(String chain, String instance) throws SQLException {
    stack()
        .rig()
        .execute(
            """
            INSERT INTO rejected (received, chain, plugin, outbound, reason, form, body, metadata, truncated)
            VALUES (now(), '%s', 'host', false, 'Expected metadata.time to be a time', 'json', '%s',
                    '{"refusable":false,"subject":"%s","time":"soon","type":"P"}', false)
            """
                .formatted(chain, order(instance, "soon"), instance));
    return newest();
  }

  private long newest() {
    return stack().api().get("/api/rejected").at("/items/0/id").asLong();
  }

  private boolean isReadable(long id) {
    return !stack().api().find("/api/rejected/" + id).isMissingNode();
  }

  private String started(String process, String instance) {
    stack().rig().awaitApplied();
    return stack().instance(process, instance).path("started").asText();
  }
}
