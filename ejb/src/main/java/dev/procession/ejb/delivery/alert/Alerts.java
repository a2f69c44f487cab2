package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.User;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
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
      update StoredAlert a set a.status = 'acknowledged', a.acknowledgedBy = ?1
      where a.status = 'open' and a.message is not null
      """;
  private static final String SELECT =
      """
      select a.id, p.name, nullif(a.instance, ''), a.trigger, a.time, a.message, a.status, a.recent = false,
        a.acknowledgedBy
      from StoredAlert a join a.process p where a.message is not null and p.name is not null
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
    Conditions where = new Conditions().of(filter);
    List<Object> after =
        paging.after(key -> List.<Object>of(Instant.parse(key.get(0)), Long.valueOf(key.get(1))));
    if (after != null) {
      where.add("(a.time, a.id) < (" + where.parameter(after.get(0)) + ", %s)", after.get(1));
    }
    String query = SELECT + where.text + " order by a.time desc, a.id desc";
    return database.page(
        paging,
        query,
        Alert.class,
        alert -> List.of(alert.time(), alert.id()),
        where.values.toArray());
  }

  public Optional<Alert> find(long id) {
    return database.call(
        sql -> sql.select(SELECT + "and a.id = ?1", Alert.class, id).uniqueResultOptional());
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
    database.run(sql -> sql.change(ACKNOWLEDGE + "and a.id = ?2", user, id));
  }

  /** No alert that has been raised so far has a higher ID. */
  public long latestId() {
    return database.call(
        sql ->
            sql.select("select coalesce(max(id), 0) from StoredAlert", Long.class)
                .getSingleResult());
  }

  /**
   * Acknowledges the open ones among some alerts, and returns how many those were.
   *
   * @param ids the only ones to take, unless there are none
   * @param upTo the highest ID to take
   */
  public int acknowledge(Filter filter, List<Long> ids, long upTo) {
    Conditions where = new Conditions();
    where.values.add(filter.user().name());
    where.of(filter).add("a.id <= %s", upTo).add("a.id in %s", ids.isEmpty() ? null : ids);
    return database.call(sql -> sql.change(ACKNOWLEDGE + where.text, where.values.toArray()));
  }

  /** Further conditions in HQL on the alert {@code a}, with their parameters. */
  private static final class Conditions {
    final StringBuilder text = new StringBuilder();
    final List<Object> values = new ArrayList<>();

    Conditions of(Filter filter) {
      return add(
              "a.process.id in (select id from StoredProcess where name in %s)",
              filter.user().processes())
          .add("a.process.id = (select id from StoredProcess where name = %s)", filter.process())
          .add("a.instance = %s", filter.instance())
          .add("a.status = %s", filter.status());
    }

    /** Adds nothing where the value is null. */
    Conditions add(String condition, @Nullable Object value) {
      if (value != null) {
        text.append(" and ").append(condition.formatted(parameter(value)));
      }
      return this;
    }

    String parameter(Object value) {
      values.add(value);
      return "?" + values.size();
    }
  }
}
