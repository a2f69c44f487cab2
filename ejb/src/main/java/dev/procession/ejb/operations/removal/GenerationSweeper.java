package dev.procession.ejb.operations.removal;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Deletes what retired generations computed, a little at a time. For one loop. */
@Dependent
public class GenerationSweeper {
  private static final List<String> TABLES =
      List.of("instance", "identity", "step_share", "cell", "tally", "staged_firing");
  private static final int ROWS = 5000;

  private final Database database;

  @Inject
  GenerationSweeper(Database database) {
    this.database = database;
  }

  /** Deletes some rows, and returns how long to rest. */
  public Duration step() {
    return database.call(GenerationSweeper::sweep) ? Duration.ofMillis(50) : Duration.ofSeconds(10);
  }

  /** Deletes some rows, and returns whether there was a generation to sweep. */
  public static boolean sweep(Sql sql) {
    // The delay lets a reader finish that began with the generation while it was shown.
    Optional<Integer> retired =
        sql.first(
            """
            SELECT id FROM generation WHERE NOT swept AND retired < now() - interval '1 minute'
            LIMIT 1 FOR UPDATE SKIP LOCKED
            """,
            row -> row.getInt(1));
    if (retired.isEmpty()) {
      return false;
    }
    int deleted = 0;
    for (String table : TABLES) {
      deleted +=
          sql.update(
              """
              DELETE FROM %1$s
              WHERE ctid = ANY (ARRAY (SELECT ctid FROM %1$s WHERE generation_id = ? LIMIT ?))
              """
                  .formatted(table),
              retired.get(),
              ROWS);
    }
    if (deleted == 0) {
      sql.update("UPDATE generation SET swept = true WHERE id = ?", retired.get());
    }
    return true;
  }
}
