package dev.procession.bench.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Numbered;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.server.OsProcesses;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;

/** Sends numbered events, and at seeded moments kills the server, the database or both. */
public final class FaultRun implements Benchmark {
  private final long seed;

  /** What signal 9 is sent to. The broker lives in the server. */
  public enum Victim {
    SERVER,
    DATABASE,
    BOTH,
    /** Only PostgreSQL's first process, so that its sessions live on. */
    POSTMASTER
  }

  /**
   * A run in which nothing was lost, doubled or out of order.
   *
   * @param duplicates events that came again after a kill, and were dropped
   */
  public record Survived(long seed, int events, int kills, long duplicates, long seconds)
      implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of();
    }

    @Override
    public void print(ResultPrinter output) {
      output.line(
          "%d kills during %,d events, with seed %d, in %d s:", kills, events, seed, seconds);
      output.line("  Nothing lost, doubled or out of order. %,d duplicates dropped.", duplicates);
    }
  }

  public FaultRun(long seed) {
    this.seed = seed;
  }

  @Override
  public Survived run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    int events = quick ? 100_000 : 1_000_000;
    int kills = quick ? 4 : 50;
    try (Rig rig = new Rig(settings -> settings)) {
      long begun = System.nanoTime();
      send(rig, events, kills, output.notes());
      List<String> findings = Checker.findings(rig, events);
      if (!findings.isEmpty()) {
        throw new Failure(
            "The run with seed %d went wrong:%n%s", seed, String.join("\n", findings));
      }
      return new Survived(
          seed,
          events,
          kills,
          rig.api().get("/api/status").path("duplicates").asLong(),
          Duration.ofNanos(System.nanoTime() - begun).toSeconds());
    }
  }

  /**
   * Sends the events under fire, and waits until all are applied. The producers are held to one
   * stretch of the plan for each kill, so that every kill falls among moving events.
   *
   * @param events a multiple of 10,000
   */
  public void send(Rig rig, int events, int kills, Consumer<String> notes) {
    rig.deploy(Numbered.PROCESS, Numbered.MODEL);
    Random random = new Random(seed);
    List<Victim> victims = new ArrayList<>();
    while (victims.size() < kills) {
      victims.add(Victim.values()[victims.size() % Victim.values().length]);
    }
    Collections.shuffle(victims, random);
    int stretch = events / kills;
    try (Producers producers = new Producers(() -> rig, rig.server().broker())) {
      for (int kill = 0; kill < kills; kill++) {
        int moment = kill * stretch + 1 + random.nextInt(stretch * 9 / 10);
        producers.allow((kill + 1) * stretch);
        Rig.await("the producers", () -> producers.acknowledged() >= moment);
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(100)));
        notes.accept(
            "Kill %d of %d, after %,d events: %s"
                .formatted(kill + 1, kills, producers.acknowledged(), victims.get(kill)));
        kill(rig, victims.get(kill));
        Rig.await("the server to come back", () -> isBack(rig));
      }
      producers.allow(events);
      Rig.await("the producers", () -> producers.acknowledged() >= events);
    }
    rig.awaitApplied();
  }

  private static void kill(Rig rig, Victim victim) {
    List<ProcessHandle> processes = new ArrayList<>();
    if (victim == Victim.SERVER || victim == Victim.BOTH) {
      processes.add(rig.server().serverProcess().orElseThrow());
    }
    if (victim != Victim.SERVER) {
      ProcessHandle postmaster = rig.server().databaseProcess().orElseThrow();
      processes.add(postmaster);
      if (victim != Victim.POSTMASTER) {
        postmaster.descendants().forEach(processes::add);
      }
    }
    OsProcesses.kill(processes);
  }

  private static boolean isBack(Rig rig) {
    Optional<ProcessHandle> database = rig.server().databaseProcess();
    try {
      return database.isPresent() && rig.api().get("/health/ready").path("ready").asBoolean();
    } catch (Failure away) {
      return false;
    }
  }
}
