package dev.procession.ejb.monitor;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.delivery.Outputs;
import dev.procession.ejb.monitor.SqlQueues.Entry;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.monitor.Context;
import dev.procession.engine.monitor.Effect;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.monitor.Library;
import dev.procession.engine.monitor.Micros;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The work requests of many contexts in one transaction, which takes inputs from their queues,
 * stores their new state, and queues what they send. What does not fit its memory or time stays
 * queued.
 */
final class ContextRound {
  private static final long MOST_BYTES = 8 << 20;
  private static final Duration SLICE = Duration.ofMillis(250);

  /** A longer chain of sends takes the present time, so that it does not hold every clock back. */
  private static final int HOPS_THAT_KEEP_THEIR_TIME = 32;

  private final Sql sql;
  private final ContextCache residents;
  private final ContextClock clock;
  private final SqlQueues queues;
  private final InputRouter post;
  private final Outputs outputs;
  private final MonitorReports reports = new MonitorReports();
  private final List<Entry> consumed = new ArrayList<>();
  private final List<LoadedContext> worked = new ArrayList<>();
  private long sliceEnd;

  /** The rows that a context takes, and whether they are all that it has. */
  private record Turn(List<Entry> entries, boolean drains) {}

  ContextRound(Sql sql, ContextCache residents, ContextClock clock, Outputs outputs) {
    this.outputs = outputs;
    this.sql = sql;
    this.residents = residents;
    this.clock = clock;
    queues = new SqlQueues(sql);
    post = new InputRouter(sql);
  }

  void run(List<Long> ids, Programs programs) {
    sql.allowLongPauses();
    SqlContexts contexts = new SqlContexts(sql);
    Map<Long, SqlContexts.Row> rows = contexts.lock(ids);
    Map<Long, Turn> turns = share(ids, rows);
    Map<Long, byte[]> parcels =
        queues.read(turns.values().stream().flatMap(turn -> turn.entries().stream()).toList());
    // After the queues, which may name a program that has just been stored.
    Library library = programs.library(sql);
    Map<Long, LoadedContext> present = gather(turns, rows, library);

    sliceEnd = System.nanoTime() + SLICE.toNanos();
    turns.forEach((id, turn) -> take(present.get(id), turn, parcels, library));
    contexts.save(worked.stream().filter(LoadedContext::hasConsumed).toList());
    queues.delete(consumed);
    post.flush();
    outputs.flush();
    reports.store(sql);
  }

  /** To be called once the transaction is committed. */
  void finish() {
    worked.forEach(residents::keep);
    reports.log();
  }

  private Map<Long, Turn> share(List<Long> ids, Map<Long, SqlContexts.Row> rows) {
    Map<Long, List<Entry>> heads = queues.heads(ids);
    Map<Long, Turn> turns = new LinkedHashMap<>();
    long bytes = 0;
    for (long id : ids) {
      if (bytes >= MOST_BYTES) {
        break;
      }
      SqlContexts.Row row = rows.get(id);
      bytes += row == null || residents.has(id, row.version()) ? 0 : row.bytes();
      List<Entry> head = heads.getOrDefault(id, List.of());
      int count = 0;
      for (long own = 0; count < head.size() && own < MOST_BYTES / 8; count++) {
        own += head.get(count).bytes();
        bytes += head.get(count).bytes();
      }
      boolean drains = count == head.size() && count < SqlQueues.MOST_ROWS;
      turns.put(id, new Turn(head.subList(0, count), drains));
    }
    return turns;
  }

  private Map<Long, LoadedContext> gather(
      Map<Long, Turn> turns, Map<Long, SqlContexts.Row> rows, Library library) {
    Map<Long, LoadedContext> present = new HashMap<>();
    List<Long> missing = new ArrayList<>();
    for (long id : turns.keySet()) {
      SqlContexts.Row row = rows.get(id);
      LoadedContext resident = row == null ? null : residents.take(id, row.version());
      if (resident != null) {
        present.put(id, resident);
      } else if (row != null) {
        missing.add(id);
      }
    }
    present.putAll(new SqlContexts(sql).load(library, missing));
    worked.addAll(present.values());
    return present;
  }

  private void take(
      @Nullable LoadedContext stored, Turn turn, Map<Long, byte[]> parcels, Library library) {
    LoadedContext resident = stored;
    for (Entry entry : turn.entries()) {
      if (isOutOfTime()) {
        return;
      }
      InputBatch parcel = InputBatch.fromBytes(requireNonNull(parcels.get(entry.id())));
      if (resident == null) {
        resident = new LoadedContext(new Context(library, parcel.to()));
        worked.add(resident);
      }
      for (InputBatch.Letter letter : parcel.letters()) {
        handle(resident, letter);
      }
      consumed.add(entry);
    }
    long tick = Micros.of(clock.tick());
    if (resident != null && turn.drains() && resident.context.nextDue() <= tick && !isOutOfTime()) {
      handle(resident, new InputBatch.Letter(tick, new Input.Tick()));
    }
  }

  private boolean isOutOfTime() {
    return System.nanoTime() - sliceEnd > 0;
  }

  private void handle(LoadedContext resident, InputBatch.Letter letter) {
    Input input = letter.open();
    if (clock.flooded() && input.hops() >= InputRouter.RELAYED_HOPS - 1) {
      Input last = input.inFlood();
      resident.handle(
          new InputBatch.Letter(letter.time, last), last, it -> carryOut(it, letter.time));
    } else {
      long time =
          input.hops() < HOPS_THAT_KEEP_THEIR_TIME
              ? letter.time
              : Math.max(letter.time, Micros.of(clock.watermark()));
      resident.handle(letter, input, effect -> carryOut(effect, time));
    }
  }

  private void carryOut(Effect effect, long time) {
    outputs.add(effect, Micros.toInstant(time), Map.of());
    if (effect instanceof Effect.Deliver delivery) {
      post.deliver(delivery.to(), time, delivery.input());
    } else if (effect instanceof Effect.Publish publication) {
      post.publish(publication.channel(), time, publication.arrival());
    } else if (effect instanceof Effect.Subscribe subscription) {
      post.subscribe(subscription.context(), subscription.channel(), true);
    } else if (effect instanceof Effect.Unsubscribe subscription) {
      post.subscribe(subscription.context(), subscription.channel(), false);
    } else {
      reports.add(effect);
    }
  }
}
