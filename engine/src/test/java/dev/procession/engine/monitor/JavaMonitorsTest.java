package dev.procession.engine.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.api.monitor.ContextHandle;
import dev.procession.api.monitor.JavaMonitor;
import dev.procession.api.monitor.Match;
import dev.procession.api.monitor.MonitorEvent;
import dev.procession.api.monitor.MonitorHost;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Monitors in Java. {@link MonitorFixture#play} also saves and restores them after every input. */
class JavaMonitorsTest {
  private static final String BYSTANDER =
      "monitor Bystander { action onload() { on wait(9.0) { print \"alive\"; } } }";

  private static String program(Class<? extends JavaMonitor> type) {
    return "event E { string s; integer n; }\n@Java(\"%s\") monitor M {}\n"
        .formatted(type.getName());
  }

  /** Has one number as its state. */
  abstract static class Counting implements JavaMonitor {
    long count;

    @Override
    public void save(DataOutput out) throws IOException {
      out.writeLong(count);
    }

    @Override
    public void restore(DataInput in) throws IOException {
      count = in.readLong();
    }
  }

  /** Spawns nine times, each time with a higher count. */
  public static final class Nine extends Counting {
    @Override
    public void onLoad(MonitorHost host) {
      for (count = 1; count <= 9; count++) {
        host.spawn();
      }
      count = 0;
    }

    @Override
    public void onSpawn(MonitorHost host, List<Object> arguments) {
      host.on("stop", "E()");
    }

    @Override
    public void onMatch(MonitorHost host, Match match) {}

    @Override
    public void onDie(MonitorHost host) {
      host.print(Long.toString(count));
    }

    @Override
    public void onUnload(MonitorHost host) {
      host.print("unloaded after " + count);
    }
  }

  @Test
  void nineSpawnsGiveTenDeathsAndOneUnload() {
    assertThat(String.join(" ", MonitorFixture.play(program(Nine.class), "E(\"\",0)")))
        .isEqualTo("0 1 2 3 4 5 6 7 8 9 unloaded after 9");
  }

  @Test
  void deletionEndsEveryInstanceInTheSameWay() {
    MonitorFixture run = new MonitorFixture(true).inject(program(Nine.class));
    run.simulation.delete("M");
    assertThat(run.lines).hasSize(11).endsWith("unloaded after 9");
  }

  /** Sums each name's events in a context of its own, and reports after five quiet seconds. */
  public static final class Sums extends Counting {
    @Override
    public void onLoad(MonitorHost host) {
      host.on("open", "all E(n = 0) as e");
    }

    @Override
    public void onSpawn(MonitorHost host, List<Object> arguments) {
      Map<String, Object> own = Map.of("own", arguments.get(0));
      host.subscribe("in");
      host.on("add", "all E(s = own) as e", own);
      host.on("quiet", "all E(s = own) as e -> (wait(5) and not E(s = own))", own);
    }

    @Override
    public void onMatch(MonitorHost host, Match match) {
      String name = match.event("e").get("s", String.class);
      switch (match.name()) {
        case "open" -> host.spawnTo(host.newContext(name, false), name);
        case "add" -> count += match.event("e").get("n", Long.class);
        default -> {
          host.print(host.currentContext().name() + " " + host.currentTime());
          host.send(new MonitorEvent("E", Map.of("s", name, "n", count)), "out");
          host.die();
        }
      }
    }
  }

  @Test
  void stateListenersTimersAndSubscriptionsAreKeptInEachContext() {
    String events =
        """
        E("a",0)
        E("b",0)
        "in",E("a",1)
        "in",E("b",10)
        &TIME(3)
        "in",E("a",2)
        &TIME(20)
        "in",E("a",4)
        &TIME(40)
        """;
    assertThat(MonitorFixture.play(program(Sums.class), events))
        .containsExactly(
            "b 1970-01-01T00:00:05Z",
            "sent E(\"b\",10)",
            "a 1970-01-01T00:00:08Z",
            "sent E(\"a\",3)");
  }

  /** Answers one event in every way, and keeps its listener's number as its state. */
  public static final class Answers extends Counting {
    @Override
    public void onLoad(MonitorHost host) {
      host.subscribe("in");
      count = host.on("asked", "all E(\"ask\")");
    }

    @Override
    public void onMatch(MonitorHost host, Match match) {
      if (match.listener() == count) {
        ContextHandle here = host.currentContext();
        host.send(new MonitorEvent("E", Map.of("s", "sent")), here);
        host.route(new MonitorEvent("E", Map.of("s", "routed")));
        host.emit(new MonitorEvent("E", Map.of("n", 7)), "chain");
        host.log(System.Logger.Level.WARNING, "answered");
        host.on("stay", "wait(60)");
        host.quit(count);
        host.unsubscribe("in");
      }
    }
  }

  @Test
  void itWorksWithMonitorsInEpl() {
    String echo = "monitor Echo { action onload() { on all E() as e { print e.s; } } }";
    assertThat(
            MonitorFixture.play(
                program(Answers.class) + echo,
                "\"in\",E(\"ask\",0)\n\"in\",E(\"x\",0)\nE(\"ask\",0)"))
        .containsExactly(
            "emitted to 'chain' E(\"\",7)", "WARN answered", "ask", "routed", "sent", "ask");
  }

  /** Makes the mistake that the event names. */
  public static final class Clumsy extends Counting {
    @Override
    public void onLoad(MonitorHost host) {
      host.on("mistake", "all E() as e");
    }

    @Override
    public void onMatch(MonitorHost host, Match match) {
      switch (match.event("e").get("s", String.class)) {
        case "expression" -> host.on("", "E(");
        case "type" -> host.route(new MonitorEvent("F", Map.of()));
        case "field" -> host.route(new MonitorEvent("E", Map.of("m", 1)));
        case "value" -> host.route(new MonitorEvent("E", Map.of("n", "x")));
        case "routing" -> host.route(match.event("e"));
        default -> throw new IllegalStateException("no luck");
      }
    }

    @Override
    public void onDie(MonitorHost host) {
      host.print("died");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      expression | ParseException: In 'E(' at
      type       | Expected a known event type
      field      | Expected a field of E
      value      | In the field n: Expected
      routing    | LimitExceeded
      exception  | java.lang.IllegalStateException: no luck at
      """)
  void aMistakeEndsOnlyItsInstance(String mistake, String problem) {
    List<String> lines =
        new MonitorFixture(false)
            .inject(program(Clumsy.class) + BYSTANDER)
            .send("E(\"" + mistake + "\",0)\n&TIME(9)")
            .lines;
    assertThat(lines).hasSize(3).endsWith("died", "alive");
    assertThat(lines.get(0)).startsWith("m.mon:2:").contains(problem);
  }

  /** Cannot be saved. */
  public static final class Forgetful extends Counting {
    @Override
    public void onLoad(MonitorHost host) {
      host.on("any", "E()");
    }

    @Override
    public void onMatch(MonitorHost host, Match match) {
      host.print("matched");
    }

    @Override
    public void save(DataOutput out) throws IOException {
      throw new IOException("no room");
    }
  }

  @Test
  void aStateThatCouldNotBeSavedEndsOnlyItsInstance() {
    List<String> lines =
        new MonitorFixture(true)
            .inject(program(Forgetful.class) + BYSTANDER)
            .send("E(\"\",0)\n&TIME(9)")
            .lines;
    assertThat(lines.get(0)).contains("Its state could not be saved", "no room");
    assertThat(lines).doesNotContain("matched").endsWith("alive");
  }

  @Test
  void aClassThatIsNotInThePluginsIsRefused() {
    MonitorFixture run = new MonitorFixture(false, ClassLoader.getPlatformClassLoader());
    assertThatThrownBy(() -> run.inject(program(Nine.class))).hasMessageEndingWith("no such class");
  }
}
