package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.user.User;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists alerts, and records what people do about them. Any thread may call it. */
@Dependent
public class Alerts {
  public static final List<String> STATUSES =
      List.of("open", "acknowledged", "resolved", "withdrawn");

  /** Counting stops here, so that a page costs the same however many alerts are left open. */
  public static final int MOST_COUNTED = 10_000;

  private static final String ACKNOWLEDGE =
      """
      UPDATE alert a SET status = 'acknowledged', acknowledged_by = ?
      WHERE status = 'open' AND message IS NOT NULL
      """;

  private static final String SELECT =
      """
      SELECT a.id, p.name, nullif(a.instance, ''), a.trigger, a.time, a.message, a.status, NOT a.news,
             a.acknowledged_by
      FROM alert a JOIN process p ON p.id = a.process_id
      WHERE a.message IS NOT NULL AND p.name IS NOT NULL
      """;

  private final Database database;

  /**
   * An alert.
   *
   * @param instance null where a KPI raised it, whose name is then the trigger
   * @param history whether it was over an hour old when it was found, so that nobody was told
   */
  public record Alert(
      long id,
      String process,
      @Nullable String instance,
      String trigger,
      Instant time,
      String message,
      String status,
      boolean history,
      @Nullable String acknowledgedBy) {}

  /** Which of the alerts that a user may see are wanted. What is null does not narrow them. */
  public record Filter(
      User user, @Nullable String process, @Nullable String instance, @Nullable String status) {}

  @Inject
  Alerts(Database database) {
    this.database = database;
  }

  /** Latest first. */
  public Page<Alert> list(Filter filter, Paging paging) {
    List<Object> parameters = new ArrayList<>();
    StringBuilder query = new StringBuilder(SELECT).append(conditions(filter, parameters));
    List<Object> after =
        paging.after(key -> List.<Object>of(Instant.parse(key.get(0)), Long.valueOf(key.get(1))));
    if (after != null) {
      query.append(" AND (a.time, a.id) < (?, ?)");
      parameters.addAll(after);
    }
    query.append(" ORDER BY a.time DESC, a.id DESC LIMIT ").append(paging.limit() + 1);
    return paging.cut(
        database.call(sql -> sql.list(query.toString(), Alerts::alert, parameters.toArray())),
        alert -> List.of(alert.time(), alert.id()));
  }

  public Optional<Alert> find(long id) {
    return database.call(sql -> sql.first(SELECT + " AND a.id = ?", Alerts::alert, id));
  }

  /** How many of a process's alerts are open, counted up to {@link #MOST_COUNTED}. */
  public long countOpen(int processId) {
    return database.call(
        sql ->
            sql.number(
                """
                SELECT count(*) FROM (
                  SELECT FROM alert WHERE process_id = ? AND message IS NOT NULL AND status = 'open'
                  LIMIT ?) counted
                """,
                processId,
                MOST_COUNTED));
  }

  /** Acknowledges an alert if it is open. */
  public void acknowledge(long id, String user) {
    database.run(sql -> sql.update(ACKNOWLEDGE + " AND id = ?", user, id));
  }

  /** No alert that has been raised so far has a higher ID. */
  public long latestId() {
    return database.call(sql -> sql.number("SELECT max(id) FROM alert"));
  }

  /**
   * Acknowledges the open ones among some alerts, and returns how many those were.
   *
   * @param ids the only ones to take, unless there are none
   * @param upTo the highest ID to take
   */
  public int acknowledge(Filter filter, List<Long> ids, long upTo) {
    List<Object> parameters = new ArrayList<>(List.of(filter.user().name(), upTo));
    StringBuilder statement =
        new StringBuilder(ACKNOWLEDGE)
            .append(" AND id <= ?")
            .append(conditions(filter, parameters));
    if (!ids.isEmpty()) {
      statement.append(" AND id = ANY (?)");
      parameters.add(ids.toArray(Long[]::new));
    }
    return database.call(sql -> sql.update(statement.toString(), parameters.toArray()));
  }

  private static String conditions(Filter filter, List<Object> parameters) {
    StringBuilder conditions = new StringBuilder();
    List<String> visible = filter.user().processes();
    if (visible != null) {
      conditions.append(" AND a.process_id IN (SELECT id FROM process WHERE name = ANY (?))");
      parameters.add(visible.toArray(String[]::new));
    }
    if (filter.process() != null) {
      conditions.append(" AND a.process_id = (SELECT id FROM process WHERE name = ?)");
      parameters.add(filter.process());
    }
    if (filter.instance() != null) {
      conditions.append(" AND a.instance = ?");
      parameters.add(filter.instance());
    }
    if (filter.status() != null) {
      conditions.append(" AND a.status = ?");
      parameters.add(filter.status());
    }
    return conditions.toString();
  }

  private static Alert alert(ResultSet row) throws SQLException {
    return new Alert(
        row.getLong(1),
        row.getString(2),
        row.getString(3),
        row.getString(4),
        Sql.time(row, 5),
        row.getString(6),
        row.getString(7),
        row.getBoolean(8),
        row.getString(9));
  }
}
