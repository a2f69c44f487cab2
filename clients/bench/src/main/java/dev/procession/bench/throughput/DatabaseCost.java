package dev.procession.bench.throughput;

import dev.procession.bench.rig.Benchmark;
import dev.procession.bench.rig.Footprint;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;

/** What an event costs PostgreSQL, which all nodes share. */
public final class DatabaseCost implements Benchmark {
  private static final Duration SAMPLE_EVERY = Duration.ofMillis(50);
  private static final String WRITTEN = "SELECT pg_current_wal_lsn() - '0/0'";
  private static final String LOCKED =
      "SELECT count(*) FROM process WHERE xmax::text IN (SELECT backend_xid::text FROM pg_stat_activity)";

  /**
   * For one event.
   *
   * @param lockedMicros how long the process's row is held, which only one commit at a time can do
   */
  public record Cost(double processorMicros, double logBytes, double lockedMicros) {}

  /** With 1,000 and with 100,000 orders interwoven. */
  public record Costs(Cost plain, Cost wide) implements Figures {
    @Override
    public Map<String, Double> ratios() {
      return Map.of("databaseWide", wide.processorMicros / plain.processorMicros);
    }

    @Override
    public void print(ResultPrinter output) {
      output.line("What an event costs the database, totals checked:");
      for (Cost cost : List.of(plain, wide)) {
        output.line(
            "  %,7d interwoven: %.1f µs of processor, %.0f bytes of WAL, %.1f µs of the process's lock",
            (cost.equals(plain) ? Orders.Shape.PLAIN : Orders.Shape.WIDE).interwoven,
            cost.processorMicros,
            cost.logBytes,
            cost.lockedMicros);
      }
    }
  }

  @Override
  public Costs run(boolean quick, ResultPrinter output) throws IOException, SQLException {
    int events = quick ? Throughput.MILLION / 10 : Throughput.MILLION;
    try (Rig rig = new Rig(settings -> settings)) {
      Drains drains = new Drains(rig);
      drains.procession(Throughput.WARM_UP, Orders.Shape.PLAIN);
      return new Costs(
          measure(rig, drains, events, Orders.Shape.PLAIN),
          measure(rig, drains, events, Orders.Shape.WIDE));
    }
  }

  /** This includes the time in which the broker fills, when the database is all but idle. */
  private static Cost measure(Rig rig, Drains drains, int events, Orders.Shape shape)
      throws SQLException {
    Footprint footprint = new Footprint(rig.server());
    LongAdder locked = new LongAdder();
    ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    try (Connection database = rig.connect()) {
      Duration time = footprint.databaseTime();
      BigDecimal written = Rig.number(database, WRITTEN);
      Future<?> sampling =
          sampler.scheduleAtFixedRate(
              () -> locked.add(Rig.number(database, LOCKED).longValue()),
              0,
              SAMPLE_EVERY.toNanos(),
              TimeUnit.NANOSECONDS);
      drains.procession(events, shape);
      if (!sampling.cancel(false)) {
        throw new Failure("The process's lock could not be sampled.");
      }
      return new Cost(
          footprint.databaseTime().minus(time).toNanos() / 1e3 / events,
          Rig.number(database, WRITTEN).subtract(written).doubleValue() / events,
          SAMPLE_EVERY.multipliedBy(locked.sum()).toNanos() / 1e3 / events);
    } finally {
      sampler.shutdown();
    }
  }
}
