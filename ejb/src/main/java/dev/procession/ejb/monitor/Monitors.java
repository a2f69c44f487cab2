package dev.procession.ejb.monitor;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.monitor.Input;
import dev.procession.engine.monitor.InstanceView;
import dev.procession.engine.monitor.Library;
import dev.procession.engine.monitor.Micros;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored monitors and their contexts, as they were last committed. Any thread may call it. */
@Dependent
public class Monitors {
  private static final int INSTANCES_SHOWN = 100;
  private static final String SELECT =
      """
      select m.name, p.file, p.injected, p.injectedBy, m.state, m.instances, m.contexts, m.failures,
        m.lastFailure
      from StoredMonitor m join StoredProgram p on p.number = m.programNumber
      """;

  private final Database database;
  private final Programs programs;

  /** Whether a monitor has any instance left. */
  public enum State {
    RUNNING,
    ENDED
  }

  /** A monitor. {@code failures} counts its instances that an error has ended. */
  public record Summary(
      String name,
      String file,
      Instant injected,
      String injectedBy,
      State state,
      long instances,
      long contexts,
      long failures,
      @Nullable String lastFailure) {}

  /**
   * A context. Its ID is text, since JSON readers round large numbers.
   *
   * @param queued its inputs that wait
   * @param due its next timer
   * @param fault why the server cannot run it
   */
  public record ContextSummary(
      String id,
      String name,
      long instances,
      long queued,
      @Nullable Instant due,
      @Nullable String fault) {}

  /**
   * A monitor in one context.
   *
   * @param count how many instances it has there
   * @param offset how many of them are older than these, and so on earlier pages
   */
  public record Presence(
      String context, String name, long count, long offset, List<InstanceView> instances) {}

  /** A place in the list of a monitor's instances. */
  private record Position(long context, long offset) {
    static final Position FIRST = new Position(Long.MIN_VALUE, 0);

    static Position of(List<String> key) {
      long offset = Integer.parseInt(key.get(1));
      checkArgument(offset >= 0);
      return new Position(Long.parseLong(key.get(0)), offset);
    }
  }

  /** Up to a page of the instances in one context, before they are read. */
  private record Slice(long context, String name, String key, long count, long offset) {
    long end() {
      return Math.min(count, offset + INSTANCES_SHOWN);
    }
  }

  @Inject
  Monitors(Database database, Programs programs) {
    this.database = database;
    this.programs = programs;
  }

  /** By name. */
  public Page<Summary> list(Paging paging) {
    return paging.slice(
        database.call(
            sql -> sql.select(SELECT + "order by m.name", Summary.class).getResultList()));
  }

  public Optional<Summary> find(String name) {
    return database.call(
        sql ->
            sql.select(SELECT + "where m.name = ?1", Summary.class, name).uniqueResultOptional());
  }

  /** The custom listeners that the running monitors name. */
  public List<ListenerClass> listenerClasses() {
    String query = "select distinct programNumber from StoredMonitor where not ended";
    return database.call(
        sql -> {
          Library library = programs.library(sql);
          return sql.select(query, Integer.class).getResultList().stream()
              .flatMap(number -> library.program(number).listenerClasses().stream())
              .toList();
        });
  }

  /** Stores a monitor, and has the main context start it at a time. */
  public static void add(
      Sql sql, Monitor monitor, Program program, InputRouter router, Instant time) {
    sql.entities().insert(new StoredMonitor(monitor.name(), monitor.key(), program.number()));
    router.deliver(ContextValue.MAIN, Micros.of(time), new Input.Inject(monitor.key()));
  }

  /** Deletes a monitor, and has its instances ended at a time. Returns whether there was one. */
  public static boolean remove(Sql sql, String name, InputRouter router, Instant time) {
    Optional<String> key =
        sql.select("select key from StoredMonitor where name = ?1", String.class, name)
            .uniqueResultOptional()
            .filter(found -> sql.change("delete from StoredMonitor where key = ?1", found) > 0);
    key.ifPresent(
        found -> router.deliver(ContextValue.MAIN, Micros.of(time), new Input.Delete(found)));
    return key.isPresent();
  }

  /** How many of a program's monitors have not ended. */
  public static long running(Sql sql, int program) {
    return sql.select(
            "select count(*) from StoredMonitor where programNumber = ?1 and not ended",
            Long.class,
            program)
        .getSingleResult();
  }

  public Page<ContextSummary> contexts(Paging paging) {
    List<ContextSummary> rows =
        database.call(
            sql ->
                sql.list(
                    """
                    SELECT id, name, (SELECT sum(value::bigint) FROM jsonb_each_text(instance_counts)),
                           (SELECT sum(inputs) FROM context_queue WHERE context_id = c.id), due, fault
                    FROM context c WHERE id > ? ORDER BY id LIMIT ?
                    """,
                    row ->
                        new ContextSummary(
                            row.getString(1),
                            row.getString(2),
                            row.getLong(3),
                            row.getLong(4),
                            Sql.timeOrNull(row, 5),
                            row.getString(6)),
                    paging.afterNumber(Long.MIN_VALUE),
                    paging.limit() + 1));
    return paging.cut(rows, context -> List.of(context.id()));
  }

  /**
   * A monitor's instances, context by context. With a name, only in the contexts that have it. A
   * context with more instances than fit ends its page, and goes on at the top of the next.
   */
  public Page<Presence> inspect(String monitor, @Nullable String contextName, Paging paging) {
    Position from = requireNonNullElse(paging.after(Position::of), Position.FIRST);
    return database.snapshot(
        sql ->
            pageOf(slices(sql, monitor, contextName, from, paging.limit() + 1), paging.limit())
                .map(slice -> read(sql, slice)));
  }

  private static List<Slice> slices(
      Sql sql, String monitor, @Nullable String contextName, Position from, int most) {
    return sql.list(
        """
        SELECT c.id, c.name, m.key, (instance_counts ->> m.key)::bigint FROM monitor m, context c
        WHERE m.name = ? AND c.fault IS NULL AND c.name = coalesce(?, c.name) AND c.id >= ?
          AND (instance_counts ->> m.key)::bigint > CASE WHEN c.id = ? THEN ? ELSE 0 END
        ORDER BY c.id LIMIT ?
        """,
        row ->
            new Slice(
                row.getLong(1),
                row.getString(2),
                row.getString(3),
                row.getLong(4),
                row.getLong(1) == from.context() ? from.offset() : 0),
        monitor,
        contextName,
        from.context(),
        from.context(),
        from.offset(),
        most);
  }

  private static Page<Slice> pageOf(List<Slice> slices, int limit) {
    List<Slice> rows = new ArrayList<>();
    int shown = limit;
    for (Slice slice : slices) {
      rows.add(slice);
      if (slice.end() < slice.count()) {
        shown = Math.min(limit, rows.size());
        rows.add(new Slice(slice.context(), slice.name(), slice.key(), slice.count(), slice.end()));
        break;
      }
    }
    return new Paging(shown, null).cut(rows, slice -> List.of(slice.context(), slice.end()));
  }

  private Presence read(Sql sql, Slice slice) {
    List<InstanceView> instances =
        new SqlContexts(sql)
            .read(programs.library(sql), slice.context())
            .orElseThrow()
            .inspect(slice.key(), slice.offset(), INSTANCES_SHOWN);
    return new Presence(
        Long.toString(slice.context()), slice.name(), slice.count(), slice.offset(), instances);
  }
}
