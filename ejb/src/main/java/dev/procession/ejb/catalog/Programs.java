package dev.procession.ejb.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.monitor.Library;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.ZoneId;

/** The library of all that was injected, kept in step with the database. Any thread may call it. */
@Singleton
public class Programs {

  private final Database database;
  private final Plugins plugins = new Plugins();
  private Library library = new Library(ZoneId.systemDefault(), plugins);
  private long read = System.nanoTime() - Nodes.SHELF_LIFE.toNanos();

  @Inject
  Programs(Database database) {
    this.database = database;
  }

  /**
   * The library, with every committed program. Not for a transaction that has stored one, since
   * that may yet be rolled back.
   */
  public synchronized Library library(Sql sql) {
    sql.each(
        "SELECT number, file, source, zone FROM program WHERE number > ? ORDER BY number",
        row -> {
          plugins.scan();
          if (row.getInt(1) == 1) {
            library = new Library(ZoneId.of(row.getString(4)), plugins);
          }
          library.load(Source.of(row.getString(2), new String(row.getBytes(3), UTF_8)));
        },
        library.latest().number());
    read = System.nanoTime();
    return library;
  }

  /** Finds the classes of the jars that are now in the folder of plug-ins. */
  public ClassLoader plugins() {
    plugins.scan();
    return plugins;
  }

  /** The library as it was up to a second ago, or at this node's last injection. */
  public Library library() {
    synchronized (this) {
      if (System.nanoTime() - read < Nodes.SHELF_LIFE.toNanos()) {
        return library;
      }
    }
    return database.call(this::library);
  }

  /**
   * Keeps all others from storing a program until the transaction ends.
   *
   * @return the library, whose latest program the next one follows
   */
  public Library lock(Sql sql) {
    sql.update("LOCK TABLE program IN EXCLUSIVE MODE");
    plugins.scan();
    return library(sql);
  }

  /** Stores a program that was compiled under the {@link #lock}. */
  public void store(Sql sql, Program program, Source source, String user) {
    sql.update(
        "INSERT INTO program (number, file, source, zone, injected_by) VALUES (?, ?, ?, ?, ?)",
        program.number(),
        source.start().file(),
        source.text().getBytes(UTF_8),
        ZoneId.systemDefault().getId(),
        user);
  }
}
