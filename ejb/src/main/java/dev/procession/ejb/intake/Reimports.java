package dev.procession.ejb.intake;

import dev.procession.api.Event;
import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.logfile.reimport.ZoneCheck;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.List;

/** Tells an import what its process holds already. Any thread may call it. */
@Dependent
public class Reimports {
  private final Database database;
  private final Catalog catalog;

  @Inject
  Reimports(Database database, Catalog catalog) {
    this.database = database;
    this.catalog = catalog;
  }

  /**
   * Compares a sample of a file with the log.
   *
   * @throws LogFileException if its rows are there, and were read in another zone
   */
  public void checkZone(List<Event> sample, ImportOptions options) {
    database.run(
        sql ->
            catalog
                .find(sql, options.process())
                .ifPresent(process -> checkZone(sql, process, sample, options)));
  }

  private static void checkZone(
      Sql sql, ProcessState process, List<Event> sample, ImportOptions options) {
    ZoneCheck check = new ZoneCheck(sample, options, Catalog.zones(sql, process));
    new EventLog(sql).read(process.id(), check.instances(), 0, Long.MAX_VALUE, check::see);
    check.finish();
  }

  /** How many events a process has ever dropped because it had them. */
  public long duplicates(String process) {
    return database.call(
        sql ->
            sql.number(
                """
                SELECT coalesce(sum(count), 0)
                FROM duplicate_count JOIN process p ON p.id = process_id WHERE p.name = ?
                """,
                process));
  }
}
