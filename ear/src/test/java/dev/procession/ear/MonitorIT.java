package dev.procession.ear;

import static dev.procession.ear.stack.Sample.event;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.ear.stack.Sample;
import dev.procession.ear.stack.SharedServer;
import dev.procession.ear.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each test has a package of its own, and a channel of the same name, written {@code $}. */
@SharedServer
class MonitorIT {
  private static final String SUM =
      """
      event Add { integer n; }
      monitor M {
        integer sum;
        action onload() {
          monitor.subscribe("$");
          on all Add() as add { sum := sum + 100 / add.n; }
        }
        action onunload() { log "$ unloaded at " + sum.toString() at WARN; }
      }
      """;
  private static int packages;

  private final String name = "monitors" + ++packages;
  private final Stack stack;
  @TempDir private Path folder;

  MonitorIT(Stack stack) {
    this.stack = stack;
  }

  @AfterEach
  void deleteTheMonitor() {
    stack.run("monitors", "delete", name + ".M");
  }

  @Test
  void aMonitorIsInjectedListedInspectedAndDeleted() throws IOException {
    assertThat(inject(SUM).done()).contains("is injected: " + name + ".M");
    Sample twice = add(4);
    stack.send(twice, twice, add(10));
    stack.send(twice);
    assertThat(inject(SUM).done()).contains("in force already");
    assertThat(stack.run("monitors").done()).containsPattern(name + ".M +running +1 +1 +0");
    assertThat(stack.run("monitors", "inspect", name + ".M").done())
        .contains("sum = 35", "1 listener at test.mon:7:5", "subscribed to \"" + name);

    stack.run("monitors", "delete", name + ".M").done();
    Rig.await("onunload", () -> stack.log().contains(name + " unloaded at 35"));
    assertThat(stack.run("monitors").done()).doesNotContain(name);
  }

  @Test
  void aChangedMonitorTakesThePlaceOfTheOldOne() throws IOException {
    inject(SUM).done();
    stack.send(add(1));
    inject(SUM.replace("100", "1000")).done();
    stack.send(add(2));
    assertThat(variable("main", "sum")).isEqualTo("500");
  }

  @Test
  void theSameTextIsInjectedAnewOnceATypeThatItUsesHasChanged() throws IOException {
    String monitor = SUM.substring(SUM.indexOf("monitor M"));
    declare("event Add { integer n; }");
    inject(monitor).done();
    declare("event Add { integer n; } event Other {}");
    assertThat(inject(monitor).done()).contains("in force already");

    declare("event Add { integer n; string note; }");
    assertThat(inject(monitor).done()).contains("is injected");
  }

  @Test
  void aMistakeIsRefusedWithItsPlaceAndAnUndeclaredEventIsRejected() throws IOException {
    assertThat(inject(SUM.replace("add.n", "add.m")).err()).startsWith("test.mon:7:");
    assertThat(stack.post("/api/events", add(1)).body())
        .contains("a type that the monitors declare");
  }

  @Test
  void anErrorEndsTheInstanceAndIsLoggedWithItsPlace() throws IOException {
    inject(SUM).done();
    stack.send(add(0));
    assertThat(monitor().path("state").asText()).isEqualTo("ended");
    assertThat(monitor().path("lastFailure").asText()).startsWith("test.mon:7:");
    Rig.await("the log", () -> stack.log().contains(name + ".M: An instance ended at test.mon:7:"));
  }

  @Test
  void aProcesssEventsReachItsChannelOnceInArrivalOrderAndTypedByItsModel() throws IOException {
    stack
        .rig()
        .deploy(name + "p", "process: " + name + "p\nevents: {Paid: {fields: {n: integer}}}");
    inject(
            """
            monitor M {
              string seen;
              action onload() {
                monitor.subscribe("$p");
                on all $p.Paid() as paid { seen := seen + paid.instance + paid.n.toString(); }
              }
            }
            """)
        .done();
    Sample first = event(name + "p", "B", "Paid").at("2026-01-02T00:00:00Z").data("{'n': '1'}");
    stack.send(first, event(name + "p", "A", "Paid").data("{'n': 2}"), first);
    stack.send(event(name + "p", "B", "Paid").at("2026-01-01T00:00:00Z").data("{'n': 3}"));
    assertThat(variable("main", "seen")).isEqualTo("B1A2B3");
  }

  @Test
  void variablesListenersTimersAndEventsUnderWaySurviveSignalNine() throws Exception {
    inject(
            """
            event Add { integer n; }
            monitor M {
              sequence<integer> kept;
              integer checksum;
              integer ticks;
              action onload() {
                context last := context("last");
                context middle := context("middle");
                spawn fold() to last;
                spawn forward(last) to middle;
                monitor.subscribe("$");
                on all Add() as add { send add to middle; }
              }
              action forward(context next) { on all Add() as add { send add to next; } }
              action fold() {
                on all wait(0.5) { ticks := ticks + 1; }
                on all Add() as add {
                  kept.append(add.n);
                  checksum := (checksum * 31 + add.n) % 1000000007;
                }
              }
            }
            """)
        .done();
    int events = 20_000;
    stack.send(IntStream.range(0, events / 2).mapToObj(this::add).toArray());
    stack.sendOneByOne(add(events / 2), add(events / 2 + 1));
    try (Connection held = stack.stall("DELETE ON context_queue", "OLD.context_id <> 1");
        Producer producer = stack.producer()) {
      IntStream.range(events / 2 + 2, events).forEach(n -> producer.send(add(n).toString(), null));
      producer.commit();
      Rig.await("events between contexts", () -> rows("context_queue WHERE context_id <> 1") > 0);
      assertThat(rows("context_journal")).as("a large context is not saved whole").isPositive();
      stack.rig().crash();
    }
    stack.rig().awaitApplied();
    long checksum = 0;
    for (int n = 0; n < events; n++) {
      checksum = (checksum * 31 + n) % 1_000_000_007;
    }
    assertThat(variable("last", "checksum")).isEqualTo(Long.toString(checksum));
    String ticks = variable("last", "ticks");
    Rig.await("the timer", () -> !variable("last", "ticks").equals(ticks));
  }

  @Test
  void theFactoryExampleRunsWithAContextForEachDevice() {
    stack.run("deploy", Rig.inCheckout("examples/factory/line.mon")).done();
    stack.run("send", Rig.inCheckout("examples/factory/line.jsonl")).done();

    Rig.await("the alarm", () -> stack.log().contains("oven was not cleared in time"));

    assertThat(stack.log()).doesNotContain("press was not cleared");
    assertThat(stack.run("monitors", "contexts").done()).contains("oven", "press");
    stack.run("monitors", "delete", "factory.Line").done();
  }

  @Test
  void aHundredThousandContextsEachHearTheirOwnChannel() throws IOException {
    inject(
            """
            event Add { integer n; }
            monitor M {
              action onload() {
                integer i := 0;
                while i < 100000 {
                  spawn one(i) to context("device");
                  i := i + 1;
                }
              }
              action one(integer i) {
                monitor.subscribe("$" + i.toString());
                on Add() {}
              }
            }
            """)
        .done();
    stack.rig().awaitApplied();
    assertThat(monitor().path("contexts").asInt()).isEqualTo(100_000);
    stack.send(add(1).with("channel", name + 7), add(1).with("channel", name + 99_999));
    assertThat(monitor().path("contexts").asInt()).isEqualTo(99_998);
    stack.run("monitors", "delete", name + ".M").done();
    stack.rig().awaitApplied();
    assertThat(rows("context WHERE name = 'device'")).isZero();
  }

  @Test
  void sendsThatMultiplyWithoutEndMeetALimit() throws IOException {
    inject(
            """
            event Add { integer n; }
            monitor M {
              action onload() {
                monitor.subscribe("$");
                on all Add() as add { send add to "$"; send add to "$"; }
              }
            }
            """)
        .done();
    stack.send(add(1));
    assertThat(monitor().path("lastFailure").asText()).contains("on their way between contexts");
  }

  @Test
  void aLoopThroughAWaitOfNoTimeDoesNotStopOtherTimers() throws IOException {
    inject(
            """
            event Again {}
            monitor M {
              boolean rang;
              action onload() {
                spawn loop() to context("loop");
                on wait(0.5) { rang := true; }
                on Again() {}
              }
              action loop() {
                on all Again() { on wait(0.0) { send Again() to context.current(); } }
                send Again() to context.current();
              }
            }
            """)
        .done();
    Rig.await("the timer", () -> variable("main", "rang").equals("true"));
    assertThat(monitor().path("failures").asInt()).isZero();
  }

  @Test
  void aMonitorInTooManyContextsIsDeleted() throws Exception {
    inject(SUM).done();
    // Rows that only count, since making so many real contexts would take minutes.
    try (Connection database = stack.rig().connect();
        Statement sql = database.createStatement()) {
      sql.execute(
          """
          INSERT INTO context (id, version, journal_weight, name, instance_counts)
          SELECT -n, 0, 0, 'crowd', jsonb_build_object(key, 1)
          FROM monitor, generate_series(1, 500000) n WHERE name = '%s.M'
          """
              .formatted(name));
      try {
        Rig.await("onunload", () -> stack.log().contains(name + " unloaded at 0"));
      } finally {
        sql.execute("DELETE FROM context WHERE name = 'crowd'");
      }
    }
    assertThat(monitor().path("failures").asInt()).isEqualTo(1);
    assertThat(monitor().path("lastFailure").asText()).contains("500,000 contexts");
  }

  @Test
  void aJavaMonitorRunsFromAJarInThePluginsFolder() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Summer.java"),
            """
            import dev.procession.api.monitor.*;
            import java.io.*;

            public class Summer implements JavaMonitor {
              private long sum;

              public void onLoad(MonitorHost host) {
                host.subscribe("%s");
                host.on("add", "all Add() as add");
              }

              public void onMatch(MonitorHost host, Match match) {
                sum += match.event("add").get("n", Long.class);
                host.print("Java has summed " + sum);
              }

              public void save(DataOutput out) throws IOException { out.writeLong(sum); }

              public void restore(DataInput in) throws IOException { sum = in.readLong(); }
            }
            """
                .formatted(name));
    Path jar = stack.rig().folder().resolve("plugins/summer.jar");
    tool("javac", "-proc:none", "-cp", Rig.inCheckout("api/target/classes"), source);
    tool("jar", "-cf", jar, "-C", folder, "Summer.class");
    inject("event Add { integer n; } @Java(\"Summer\") monitor M {}").done();
    stack.sendOneByOne(add(20), add(22));
    Rig.await("its line", () -> stack.log().contains("Java has summed 42"));
    assertThat(monitor().path("failures").asInt()).isZero();
  }

  private Stack.Ran inject(String source) throws IOException {
    String text = ("package $;\n" + source).replace("$", name);
    return stack.run("deploy", Files.writeString(folder.resolve("test.mon"), text));
  }

  private void declare(String types) throws IOException {
    String text = "package " + name + ";\n" + types;
    stack.run("deploy", Files.writeString(folder.resolve("types.mon"), text)).done();
  }

  private Sample add(int n) {
    return event("", "", name + ".Add")
        .without("process")
        .without("subject")
        .with("channel", name)
        .data("{'n': " + n + "}");
  }

  private JsonNode monitor() {
    return stack.api().get("/api/monitors/" + name + ".M");
  }

  private String variable(String context, String variable) {
    return stack
        .api()
        .get("/api/monitors/" + name + ".M/instances?context=" + context)
        .at("/items/0/instances/0/variables/" + variable)
        .asText();
  }

  private long rows(String from) {
    try (Connection database = stack.rig().connect()) {
      return Rig.number(database, "SELECT count(*) FROM " + from).longValue();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void tool(String name, Object... arguments) {
    String[] words = List.of(arguments).stream().map(Object::toString).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
