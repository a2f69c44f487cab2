package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.Failure;
import dev.procession.ear.stack.Recorder;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One server's life, from its start to its stop, as the recording plug-ins see it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LifeCycleIT {
  private static final String LISTENER = "dev.procession.ear.recorder.RecordingListener";
  private static final String CHAINS =
      """
      waitForApplication: true
      dynamicChainManagers:
        boss: {transport: managed, managerConfig: {chains: [brief, lasting, doomed]}}
      startChains:
        first:
          - host: {subscribeChannels: [out]}
          - codec
          - codec
          - transport: {probe: true, send: [One, Note, BadMessage, Two, BadBatch, Three]}
        unready: [host, codec: {failIn: hostReady}, transport: {send: [Unheard]}]
        clumsy: [host, codec: {failIn: shutdown}, transport]
        files: [host, cloudEventsCodec, folderTransport: {path: inbox, settleMillis: 0}]
      dynamicChains:
        ofManager: [host: {subscribeChannels: "@{channel}"}, codec, managed]
        ofMonitor: [host, codec, transport: {peer: "@{peer}", failIn: "@{failIn:-}"}]
      """;
  private static final String APPLICATION =
      """
      using com.softwareag.connectivity.ConnectivityPlugins;
      using com.softwareag.connectivity.Chain;
      event Say { string to_; string text; }
      event Make { string id; string failIn; }
      event Unmake { string id; }
      event Call { string text; integer count; }
      monitor Application {
        action onload() {
          monitor.subscribe("in");
          on all Say() as say { emit say to say.to_; }
          on all Make() as make {
            Chain chain := ConnectivityPlugins.createDynamicChain(
                make.id, [make.id], "ofMonitor", {"peer": "@{odd} " + make.id, "failIn": make.failIn});
            send Say("", "welcome") to chain.getId();
          }
          on all Unmake() as unmake { send Say("", "farewell") to unmake.id; Chain(unmake.id).destroy(); }
          @Name("calls") @CustomListener(mainClass = "%1$s", args = {"a", "b"})
          on all Call() as call {}
          @Name("timer") @CustomListener("%1$s")
          on wait(0.1) {}
          ConnectivityPlugins.onApplicationInitialized();
        }
      }
      """
          .formatted(LISTENER);

  private static Stack stack;

  /** How many lines were recorded before the present test. */
  private int before = lines(0).size();

  @BeforeAll
  static void start() {
    stack =
        new Stack(
            settings -> {
              try {
                Path inbox = Files.createDirectories(settings.folder().path().resolve("inbox"));
                Files.writeString(
                    inbox.resolve("early.json"), event("filed", "A", "Waited").toString());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              return Recorder.with(CHAINS).apply(settings);
            });
  }

  @AfterAll
  static void stop() {
    stack.close();
  }

  @Test
  @Order(1)
  void managersStartFirstAndThenEachStaticChainIsMadeAndStartedCodecsFirst() {
    before = 0;
    assertThat(lines())
        .startsWith(
            "boss boss new",
            "boss boss start",
            "brief codec new",
            "boss boss createTransport",
            "brief managed new",
            "boss boss created brief",
            "brief codec start",
            "brief managed start")
        .containsSequence(
            "brief codec shutdown",
            "brief managed shutdown",
            "first codec new",
            "first codec#2 new",
            "first transport new",
            "first codec start",
            "first codec#2 start",
            "first transport start",
            "the server is ready: false")
        .containsSubsequence(
            "first transport start", "unready codec new", "clumsy transport start");
  }

  @Test
  @Order(2)
  void inputIsQueuedInOrderUntilAMonitorSaysThatTheApplicationIsInitialized() throws IOException {
    before = 0;
    try (Producer producer = stack.producer()) {
      producer.send(event("early", "A", "Waited").toString(), null);
      producer.commit();
    }
    assertThat(chain("first").path("state").asText()).isEqualTo("waiting");
    assertThat(lines()).noneMatch(line -> line.contains("hostReady") || line.contains("durable"));
    assertThat(stack.api().get("/api/processes").path("items")).isEmpty();

    stack
        .run("deploy", Files.writeString(stack.rig().folder().resolve("app.mon"), APPLICATION))
        .done();
    await("first transport Three is durable: 1 taken, 0 rejected");
    Rig.await("the file", () -> chain("files").path("received").asInt() == 1);
    stack.rig().awaitApplied();

    assertThat(linesOf("first"))
        .containsSequence(
            "first codec hostReady",
            "first codec#2 hostReady",
            "first transport hostReady",
            "first transport One is durable: 1 taken, 0 rejected");
    assertThat(stack.api().get("/api/processes/first/instances/A/events").findValuesAsText("type"))
        .containsExactly("One", "Two", "Three");
    assertThat(stack.instance("early", "A").path("events").asInt()).isOne();
  }

  @Test
  @Order(3)
  void whatACodecThrowsIsLoggedAndKeptAsRejectedAndAMessageWithoutPayloadPasses() {
    before = 0;
    assertThat(lines())
        .contains(
            "first codec#2 saw the note hello",
            "first codec saw the note hello",
            "first transport Note is durable: 0 taken, 0 rejected",
            "first transport BadMessage is durable: 0 taken, 1 rejected",
            "first transport BadBatch is durable: 0 taken, 1 rejected");
    assertThat(stack.log()).contains("a bad message", "a bad batch");
    JsonNode rejected =
        stack.api().get("/api/rejected/" + stack.api().get("/api/rejected").at("/items/1/id"));
    assertThat(rejected.path("body").asText()).isEqualTo("BadMessage");
    assertThat(rejected.path("plugin").asText()).isEqualTo("codec#2");

    assertThat(stack.post("/api/rejected/" + rejected.path("id") + "/retry", "").body())
        .contains("a bad message");
    assertThat(
            stack.post("/api/rejected/" + rejected.path("id") + "/replace", "Mended").statusCode())
        .isEqualTo(200);
    stack.rig().awaitApplied();
    assertThat(stack.instance("first", "A").path("events").asInt()).isEqualTo(4);
    assertThat(stack.count("rejected")).isOne();
  }

  @Test
  @Order(4)
  void aFailureInHostReadyDisconnectsOnlyThatChain() {
    before = 0;
    await("clumsy transport hostReady");
    assertThat(linesOf("unready"))
        .containsSubsequence(
            "unready codec hostReady", "unready codec shutdown", "unready transport shutdown")
        .contains("unready transport Unheard is not durable")
        .doesNotContain("unready transport hostReady");
    assertThat(chain("unready").path("state").asText()).isEqualTo("disconnected");
    assertThat(chain("unready").path("trouble").asText()).contains("told to fail in hostReady");
    assertThat(chain("first").path("state").asText()).isEqualTo("running");
  }

  @Test
  @Order(5)
  void outboundMessagesKeepTheirOrderAcrossFailures() {
    say("out", "one", "flaky", "unwritable", "two");
    await("first transport delivered two to nobody");
    assertThat(linesOf("first").stream().distinct())
        .containsExactly(
            "first transport delivered one to nobody",
            "first transport delivered flaky to nobody",
            "first transport delivered two to nobody");
    assertThat(stack.log()).contains("a stumble");
    assertThat(stack.api().get("/api/rejected").at("/items/0/reason").asText())
        .contains("unwritable");
  }

  @Test
  @Order(6)
  void aMonitorMakesChainsThatAreReadyAtOnceAndDestroysThoseOfAnyMaker() {
    tell("Make", "{'id': 'broken', 'failIn': 'start'}");
    tell("Make", "{'id': 'kept'}");
    tell("Make", "{'id': 'passing'}");
    tell("Unmake", "{'id': 'passing'}");
    tell("Unmake", "{'id': 'doomed'}");
    await("passing transport shutdown");
    await("doomed managed shutdown");
    assertThat(linesOf("passing"))
        .containsExactly(
            "passing codec new",
            "passing transport new",
            "passing codec start",
            "passing transport start",
            "passing codec hostReady",
            "passing transport hostReady",
            "passing transport delivered welcome to @{odd} passing",
            "passing transport delivered farewell to @{odd} passing",
            "passing codec shutdown",
            "passing transport shutdown");
    assertThat(chain("broken").path("state").asText()).isEqualTo("disconnected");
    assertThat(chain("kept").path("state").asText()).isEqualTo("running");
  }

  @Test
  @Order(7)
  void eachOutputGetsANewListenerAndOneThatThrowsIsCountedAndNotRetried() {
    before = 0;
    await("timer [] got [] in update 1 on 1 thread");
    tell("Call", "{'text': 'explosive', 'count': 1}");
    tell("Call", "{'text': 'calm', 'count': 2}");
    Rig.await(
        "the count", () -> stack.api().get("/api/listeners").at("/items/0/calls").asInt() == 2);
    assertThat(linesOf("calls"))
        .containsExactly(
            "calls [a, b] got [{text=explosive, count=1}] in update 1 on 1 thread",
            "calls [a, b] got [{text=calm, count=2}] in update 1 on 1 thread");
    assertThat(linesOf("listener")).as("the check, the timer and two calls").hasSize(4);
    assertThat(stack.api().get("/api/listeners").at("/items/0/errors").asInt()).isOne();
    assertThat(stack.log()).contains("an explosion");
  }

  @Test
  @Order(8)
  void aSlowListenerOfATriggerDelaysNoEventAndAnUnknownOneIsRefused() throws IOException {
    String model =
        "{process: heard, triggers: {big: {when: all any(), listener: {class: %s, args: [slow]}}}}";
    assertThatThrownBy(() -> stack.rig().deploy("heard", model.formatted("com.example.Missing")))
        .hasMessageContaining("com.example.Missing");
    stack.rig().deploy("heard", model.formatted(LISTENER));

    stack.sendOneByOne(
        event("heard", "A", "One"), event("heard", "B", "One"), event("heard", "C", "One"));
    Rig.await("the first call", () -> !linesOf("big").isEmpty());
    tell("Call", "{'text': 'meanwhile', 'count': 3}");
    await("calls [a, b] got [{text=meanwhile, count=3}] in update 1 on 1 thread");
    assertThat(stack.rig().summary("heard").path("instances").asInt()).isEqualTo(3);
    assertThat(linesOf("big")).singleElement().asString().contains("instance=A", "big=1");

    Files.createFile(stack.rig().folder().resolve("go-on"));
    Rig.await(
        "the other calls",
        () -> stack.api().get("/api/listeners").at("/items/0/calls").asInt() == 3);
    assertThat(linesOf("big")).hasSize(3);
  }

  @Test
  @Order(9)
  void afterACrashTheMonitorsChainsAndTheirWordAreBackWithoutOnload() {
    // A call is counted before it leaves the outbox, and a crash in between would repeat it.
    Rig.await(
        "an empty outbox",
        () ->
            stack.api().get("/api/listeners").findValues("waiting").stream()
                .allMatch(waiting -> waiting.asInt() == 0));
    stack.rig().crash();
    say("kept", "again");
    await("kept transport delivered again to @{odd} kept");
    assertThat(lines())
        .containsSubsequence(
            "first transport start", "kept transport start", "kept transport hostReady")
        .noneMatch(line -> line.startsWith("passing") || line.startsWith("timer"));
    assertThat(linesOf("listener")).as("the check at the start").hasSize(1);
  }

  @Test
  @Order(10)
  void managersShutDownFirstAndShutdownFreesATransportAndLaterMessagesDoNoHarm()
      throws IOException {
    say("out", "blocking");
    await("first transport blocks");
    before = lines(0).size();

    stack.rig().server().close();

    assertThat(lines())
        .startsWith("boss boss shutdown", "lasting codec shutdown", "lasting managed shutdown")
        .containsSubsequence(
            "first codec shutdown",
            "first codec#2 shutdown",
            "first transport shutdown",
            "first transport is freed")
        .containsSubsequence(
            "clumsy codec shutdown", "clumsy transport shutdown", "kept transport shutdown")
        .contains("first transport Late is not durable");
  }

  @ParameterizedTest
  @Order(11)
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          startChains: {bad: [host, codec, transport: {failIn: start}]} | bad codec shutdown | start
          dynamicChainManagers: {bad: {transport: managed, managerConfig: {failIn: new}}} | bad bad new | new
          """)
  void aFailureAtStartUpStopsTheServerAndNamesItsPlace(String chains, String line, String step) {
    List<Path> folder = new ArrayList<>();
    assertThatThrownBy(
            () ->
                new Stack(
                        settings -> {
                          folder.add(settings.folder().path());
                          return Recorder.with(chains).apply(settings);
                        })
                    .close())
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll("connectivity.yaml:5", "bad", "told to fail in " + step);
    assertThat(Recorder.linesIn(folder.get(0))).contains(line);
  }

  private static JsonNode chain(String name) {
    return stack.api().get("/api/chains/" + name);
  }

  private static void tell(String type, String data) {
    stack.send(event("app", "", type).without("subject").with("channel", "in").data(data));
  }

  private static void say(String channel, String... texts) {
    List.of(texts)
        .forEach(text -> tell("Say", "{'to_': '%s', 'text': '%s'}".formatted(channel, text)));
  }

  private void await(String line) {
    Rig.await(line, () -> lines().contains(line));
  }

  private List<String> linesOf(String first) {
    return lines().stream().filter(line -> line.startsWith(first + " ")).toList();
  }

  private List<String> lines() {
    return lines(before);
  }

  private static List<String> lines(int from) {
    return Recorder.linesIn(stack.rig().folder()).stream().skip(from).toList();
  }
}
