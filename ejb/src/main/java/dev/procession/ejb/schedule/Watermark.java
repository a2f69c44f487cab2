package dev.procession.ejb.schedule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.procession.ejb.store.Sql;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * The clock that deadlines follow: the time up to which all that was sent has been applied. So a
 * deadline never fires while the event that it waits for is in the broker or pending. It never runs
 * backwards. Any thread may call it.
 */
@Singleton
public class Watermark {
  private final AtomicReference<Instant> stored = new AtomicReference<>(Instant.EPOCH);
  private final AtomicReference<Instant> applied = new AtomicReference<>(Instant.EPOCH);
  private volatile Supplier<Instant> chains = () -> Instant.EPOCH;

  /** Takes what tells the time before which all that was sent to any chain is in the log. */
  public void follow(Supplier<Instant> storedUpTo) {
    chains = storedUpTo;
  }

  public Instant stored() {
    return stored.accumulateAndGet(chains.get(), Comparators::max);
  }

  /** The watermark as of the last {@link #advance}. */
  public Instant applied() {
    return requireNonNull(applied.get());
  }

  /** Moves it as far as the pending rows allow. */
  Instant advance(Sql sql) {
    Instant reached =
        sql.first("SELECT least(?, min(sent)) FROM pending", row -> Sql.time(row, 1), stored())
            .orElseThrow();
    return applied.accumulateAndGet(reached, Comparators::max);
  }
}
