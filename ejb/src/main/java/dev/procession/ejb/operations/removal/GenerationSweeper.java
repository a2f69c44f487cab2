package dev.procession.ejb.operations.removal;

import static dev.procession.ejb.store.OwnedTable.Owner.GENERATION;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.work.projection.Projections;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Optional;

/** Deletes what retired generations computed, a little at a time. Any thread may call it. */
@Dependent
public class GenerationSweeper {
  private final Database database;
  private final Projections projections;

  @Inject
  GenerationSweeper(Database database, Projections projections) {
    this.database = database;
    this.projections = projections;
  }

  /** Deletes some rows, and returns how long to rest. */
  public Duration step() {
    return database.call(this::sweep) ? Duration.ofMillis(50) : Duration.ofSeconds(10);
  }

  /** Deletes some rows, and returns whether there was a generation to sweep. */
  boolean sweep(Sql sql) {
    // The delay lets a reader finish that began with the generation while it was shown.
    Optional<Integer> retired =
        sql.first(
            """
            SELECT id FROM generation WHERE NOT swept AND retired < now() - interval '1 minute'
            LIMIT 1 FOR UPDATE SKIP LOCKED
            """,
            row -> row.getInt(1));
    if (retired.isPresent() && projections.sweep(sql, GENERATION, retired.get()) == 0) {
      sql.update("UPDATE generation SET swept = true WHERE id = ?", retired.get());
    }
    return retired.isPresent();
  }
}
