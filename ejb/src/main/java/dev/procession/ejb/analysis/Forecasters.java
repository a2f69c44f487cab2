package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.ReadRequest;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.forecast.Backtest;
import dev.procession.engine.forecast.Forecaster;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What this node has learned from each process's history. It learns one thing at a time, and over
 * time for at most a twentieth of one thread. Any thread may call it.
 */
@Singleton
public class Forecasters {
  /** Each second of learning is paid for by so many without. */
  private static final int REST_A_SECOND = 20;

  /**
   * A reader may run up so much of that, so that an import is followed by its forecasts at once.
   */
  private static final Duration MOST_OWED = Duration.ofMinutes(10);

  /** A small change in the history is taken in after so long. */
  private static final Duration STALE = Duration.ofHours(1);

  private static final int MOST_BYTES = 128 << 20;
  private static final int MOST_HELD_BACK_EVENTS = 100_000;

  private final StoredPast past;
  private final Clock clock;
  private final Semaphore turn = new Semaphore(1, true);
  private final Cache<Integer, Learned> byGeneration =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MOST_BYTES)
          .<Integer, Learned>weigher((generation, learned) -> learned.forecaster().bytes())
          .build();

  /** When the learning so far is paid for, by {@link Clock#nanos}. */
  private volatile long paidAt;

  private long lastNumber;

  /**
   * A forecaster, and the history that it stems from.
   *
   * @param number higher for each later one, also after a restart
   * @param firstAlike the number of the first that had much the same history
   * @param at by {@link Clock#nanos}
   */
  record Learned(
      Forecaster forecaster,
      long number,
      long firstAlike,
      StoredPast.Size size,
      long at,
      AtomicReference<@Nullable Backtest> backtest) {}

  @Inject
  Forecasters(StoredPast past, Clock clock) {
    this.past = past;
    this.clock = clock;
    paidAt = clock.nanos();
  }

  /**
   * A process's forecaster. It is learned first if there is none or, unless older will do, if the
   * history has changed much.
   *
   * @throws FactsLoadingException if there is none, and other learning has taken up the time to
   *     wait
   */
  public Forecaster of(Generation generation, Facts.Wait wait) {
    return learned(generation, wait).forecaster();
  }

  Learned learned(Generation generation, Facts.Wait wait) {
    Learned known = byGeneration.getIfPresent(generation.id());
    if (known != null && known.forecaster().knowsAnything() && wait.takesOlder()) {
      return known;
    }
    StoredPast.Size size = past.size(generation);
    if (size.instances() < Forecaster.FEWEST_INSTANCES) {
      byGeneration.invalidate(generation.id());
      return new Learned(
          Forecaster.none(generation.model()), 0, 0, size, 0, new AtomicReference<>());
    }
    if (known != null && (!size.differsMuchFrom(known.size()) || owed().compareTo(MOST_OWED) > 0)) {
      return known;
    }
    try {
      return inTurn(wait.longest(), () -> learnUnlessDone(generation, known));
    } catch (FactsLoadingException otherLearning) {
      if (known == null) {
        throw otherLearning;
      }
      return known;
    }
  }

  /** How well a process's forecasts would have done. It is kept as long as its forecaster. */
  public Backtest backtest(Generation generation, Facts.Wait wait) {
    AtomicReference<@Nullable Backtest> kept = learned(generation, wait).backtest();
    Backtest known = kept.get();
    return known != null
        ? known
        : inTurn(
            wait.longest(),
            () ->
                requireNonNull(
                    kept.updateAndGet(
                        done ->
                            done != null
                                ? done
                                : Backtest.of(past.of(generation), MOST_HELD_BACK_EVENTS))));
  }

  /** Learns ahead of readers where that is due and paid for, and gives what is known then. */
  Optional<Learned> keepUp(Generation generation) {
    Learned known = byGeneration.getIfPresent(generation.id());
    StoredPast.Size size = past.size(generation);
    boolean due =
        known == null
            || size.differsMuchFrom(known.size())
            || (!size.equals(known.size()) && clock.hasPassed(STALE, known.at()));
    return due
            && size.instances() >= Forecaster.FEWEST_INSTANCES
            && owed().compareTo(Duration.ZERO) <= 0
        ? Optional.of(
            inTurn(Facts.Wait.FOR_ALL.longest(), () -> learnUnlessDone(generation, known)))
        : Optional.ofNullable(known);
  }

  /** Forgets all but these generations. */
  void retain(Set<Integer> generations) {
    byGeneration.asMap().keySet().retainAll(generations);
  }

  private Duration owed() {
    return clock.since(paidAt).negated();
  }

  private <T> T inTurn(Duration longest, Supplier<T> learning) {
    if (!ReadRequest.acquire(turn, longest)) {
      throw new FactsLoadingException();
    }
    long begun = clock.nanos();
    try {
      return learning.get();
    } finally {
      paidAt = (paidAt - begun > 0 ? paidAt : begun) + REST_A_SECOND * (clock.nanos() - begun);
      turn.release();
    }
  }

  /** Another thread may have learned while this one waited for its turn. */
  private Learned learnUnlessDone(Generation generation, @Nullable Learned seen) {
    Learned known = byGeneration.getIfPresent(generation.id());
    StoredPast.Size size = past.size(generation);
    boolean alike = known != null && !size.differsMuchFrom(known.size());
    if (known != null && alike && !known.equals(seen)) {
      return known;
    }
    lastNumber = Math.max(lastNumber + 1, Sql.micros(clock.instant()));
    Learned learned =
        new Learned(
            Forecaster.learn(past.of(generation)),
            lastNumber,
            known != null && alike ? known.firstAlike() : lastNumber,
            size,
            clock.nanos(),
            new AtomicReference<>());
    byGeneration.put(generation.id(), learned);
    return learned;
  }
}
