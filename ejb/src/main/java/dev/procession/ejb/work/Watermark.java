package dev.procession.ejb.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The clock that deadlines follow: the time up to which all that was sent has been applied. So a
 * deadline never fires while the event that it waits for is in the broker or pending. It never runs
 * backwards. docs/architecture.md has a worked example. Any thread may call it.
 */
@Singleton
public class Watermark {
  private final AtomicReference<Instant> stored = new AtomicReference<>(Instant.EPOCH);
  private final AtomicReference<Instant> applied = new AtomicReference<>(Instant.EPOCH);
  private final CatchUpDelay catchUpDelay = new CatchUpDelay();
  private final Nodes nodes;
  private final Clock clock;
  private volatile Supplier<Instant> chains = () -> Instant.EPOCH;

  /** The latest time that the other nodes allow, as of the last {@link #advance}. */
  private volatile Instant ceiling = Instant.EPOCH;

  private record Bounds(Instant others, Instant pending) {}

  @Inject
  Watermark(Nodes nodes, Clock clock) {
    this.nodes = nodes;
    this.clock = clock;
  }

  /** Takes the source of {@link #ofThisNode}. */
  public void setSource(Supplier<Instant> storedUpTo) {
    chains = storedUpTo;
  }

  /** How far this node's chains have stored. It falls when they take over another node's input. */
  public Instant ofThisNode() {
    return chains.get();
  }

  /** The time before which all that was sent to any node is in the log. */
  public Instant stored() {
    return stored.accumulateAndGet(Comparators.min(ofThisNode(), ceiling), Comparators::max);
  }

  /**
   * The send time to assume for an event that has none. It must not be later than that of events in
   * the broker. With several nodes, {@code NodeMerge} keeps that order.
   */
  public Instant forUnstamped() {
    return nodes.hasOtherNodes() ? clock.instant() : stored();
  }

  /** The watermark as of the last {@link #advance}. */
  public Instant applied() {
    return requireNonNull(applied.get());
  }

  /** Moves it as far as the other nodes and the pending rows allow. For one thread. */
  Instant advance(Sql sql) {
    // A node commits a pending row before it reports those events as stored. So the reports are
    // read before the pending rows, and no event can be missed between the two.
    Instant before = stored();
    Instant own = ofThisNode();
    Bounds bounds =
        sql.first(
                "SELECT (SELECT min(stored) FROM node WHERE id <> ?), (SELECT min(sent) FROM pending)",
                row ->
                    new Bounds(
                        requireNonNullElse(Sql.timeOrNull(row, 1), Instant.MAX),
                        requireNonNullElse(Sql.timeOrNull(row, 2), Instant.MAX)),
                Database.NODE)
            .orElseThrow();
    Instant least = Comparators.min(own, bounds.others);
    boolean alone = bounds.others.equals(Instant.MAX);
    Instant delayed = alone ? least : catchUpDelay.delay(least, clock.instant());
    ceiling = alone ? Instant.MAX : delayed;
    Instant all = Comparators.max(before, delayed);
    Instant reached = Comparators.min(all, bounds.pending).truncatedTo(ChronoUnit.MICROS);
    return applied.accumulateAndGet(reached, Comparators::max);
  }
}
