package dev.procession.ejb.analysis.fact;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Brings the facts up to date ahead of readers, and drops those of generations that have gone.
 * Under a backlog it leaves the processors to intake. For one loop, but for {@link #hasBacklog}.
 */
@Singleton
public class FactUpkeep {
  private static final Duration REST = Duration.ofSeconds(1);

  /** A server that keeps up has fewer events that are sent and not applied. */
  private static final int BACKLOG = 2000;

  /** Each try loads all facts anew, which on a full disk would never end. */
  private static final Duration PAUSE_WHILE_UNWRITABLE = Duration.ofSeconds(30);

  /** Well within the hour for which the change list is kept. */
  private static final Duration LONGEST_YIELD = Duration.ofMinutes(10);

  private final Database database;
  private final Catalog catalog;
  private final Facts facts;
  private final Clock clock;
  private @Nullable Set<String> kept;
  private Map<Integer, ChangeList.Cursor> lastEnds = Map.of();
  private volatile boolean hadBacklog;
  private long lastCurrent;
  private @Nullable UnavailableException unwritable;
  private long unwritableSince;

  @Inject
  FactUpkeep(Database database, Catalog catalog, Facts facts, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.facts = facts;
    this.clock = clock;
    lastCurrent = clock.nanos();
  }

  private record Survey(Map<Integer, ChangeList.Cursor> ends, Set<String> wanted, long pending) {}

  /**
   * Does some work for each process that is behind, and returns how long to rest.
   *
   * @param queued how many messages wait in the broker, where it can tell
   */
  public Duration step(Supplier<OptionalLong> queued) {
    if (unwritable != null && !clock.hasPassed(PAUSE_WHILE_UNWRITABLE, unwritableSince)) {
      throw unwritable;
    }
    try {
      return keepUp(queued);
    } catch (UnavailableException e) {
      unwritable = e.getCause() instanceof DamagedFactsException ? e : null;
      unwritableSince = clock.nanos();
      throw e;
    }
  }

  /** Whether its last step found that many events wait. */
  public boolean hasBacklog() {
    return hadBacklog;
  }

  private Duration keepUp(Supplier<OptionalLong> queued) {
    Survey survey = database.call(this::survey);
    if (survey.ends().isEmpty() && !facts.exist()) {
      return REST;
    }
    // A queue that nothing is taken from leaves the processors free.
    boolean moves = !survey.ends().equals(lastEnds);
    lastEnds = survey.ends();
    boolean backlog = survey.pending() + (moves ? queued.get().orElse(0) : 0) > BACKLOG;
    // A backlog may look drained for a moment, so it must be gone twice in a row.
    boolean yields = (backlog || hadBacklog) && !clock.hasPassed(LONGEST_YIELD, lastCurrent);
    hadBacklog = backlog;
    return facts.withFile(
        file -> {
          file.answers().forgetOld();
          dropUnwanted(file, survey.wanted());
          return yields || catchUp(file, survey.ends()) ? REST : Duration.ZERO;
        });
  }

  private Survey survey(Sql sql) {
    Set<Integer> faulty = catalog.faultyGenerations();
    // A reader may still be busy with a generation that has just been replaced.
    List<String> wanted =
        sql.list(
            """
            SELECT id FROM generation
            WHERE (retired IS NULL OR retired > now() - interval '1 minute') AND id <> ALL (?)
            """,
            row -> Facts.schemaOf(row.getInt(1)),
            Ints.toArray(faulty));
    Map<Integer, ChangeList.Cursor> ends = new HashMap<>(ChangeList.ends(sql));
    ends.keySet().removeAll(faulty);
    return new Survey(ends, Set.copyOf(wanted), sql.number("SELECT sum(events) FROM pending"));
  }

  private void dropUnwanted(FactFile file, Set<String> wanted) {
    if (wanted.equals(kept)) {
      return;
    }
    // The schemas are listed first, so that one which is made meanwhile counts as wanted.
    Set<String> schemas = file.schemas();
    Set<String> stillWanted = database.call(this::survey).wanted();
    for (String schema : schemas) {
      if (!stillWanted.contains(FactCheck.checkedBy(schema))) {
        facts.drop(file, schema);
      }
    }
    kept = wanted;
  }

  private boolean catchUp(FactFile file, Map<Integer, ChangeList.Cursor> ends) {
    Set<Integer> behind = new HashSet<>(ends.keySet());
    behind.removeIf(
        id -> requireNonNull(ends.get(id)).equals(file.copy(Facts.schemaOf(id)).reached()));
    boolean current = true;
    if (!behind.isEmpty()) {
      List<RuntimeException> failures = new ArrayList<>();
      for (ProcessState process : database.call(catalog::all)) {
        Generation shown = process.shown();
        try {
          current &=
              !behind.contains(shown.id())
                  || shown.fault() != null
                  || facts.catchUp(file.copy(Facts.schemaOf(shown.id())), shown, REST);
        } catch (DeletedProcessException gone) {
          // The next step drops its facts.
        } catch (IllegalStateException | UnavailableException e) {
          failures.add(e);
        }
      }
      // One process's trouble must not hold up the others.
      if (!failures.isEmpty()) {
        throw failures.get(0);
      }
    }
    if (current) {
      lastCurrent = clock.nanos();
    }
    return current;
  }
}
