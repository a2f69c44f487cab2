package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who is told of new alerts, and where. Any thread may call it. */
@Dependent
public class Subscriptions {
  private static final int MOST_EACH = 50;
  private static final int LONGEST_ADDRESS = 2000;
  private static final int LONGEST_PAUSE = 86_400;

  private final Database database;

  /**
   * A subscription, and how its deliveries go.
   *
   * @param process null for all that its owner may see
   * @param kind {@code mail} or {@code webhook}
   * @param every the least seconds between two messages
   * @param setAside the alerts that were given up on, until someone retries
   * @param failure why the last delivery failed, while anything is left to deliver
   * @param suspended why it is sent nothing, where its owner has lost the right to it
   */
  public record Subscription(
      long id,
      String owner,
      @Nullable String process,
      String kind,
      String address,
      int every,
      long waiting,
      long setAside,
      @Nullable Instant delivered,
      @Nullable String failure,
      @Nullable String suspended) {}

  @Inject
  Subscriptions(Database database) {
    this.database = database;
  }

  /** A user's own or, for an admin, all. */
  public List<Subscription> list(User user) {
    return database.call(
        sql ->
            sql.list(
                """
                SELECT d.id, owner, process, kind, address, pause, waiting, aside, delivered,
                  CASE WHEN waiting + aside > 0 THEN last_failure END,
                  CASE WHEN kind = 'webhook' AND u.role <> 'admin' THEN 'Its owner is not an admin'
                       WHEN u.role = 'producer' THEN 'Its owner may not see any process'
                       WHEN process <> ALL (u.processes) THEN 'Its owner may not see this process' END
                FROM alert_subscription JOIN destination d ON d.id = destination_id
                  JOIN user_account u ON u.name = owner, LATERAL (
                  SELECT count(*) FILTER (WHERE NOT set_aside) AS waiting,
                         count(*) FILTER (WHERE set_aside) AS aside
                  FROM outbox WHERE destination_id = d.id) o
                WHERE ? OR owner = ? ORDER BY d.id
                """,
                row ->
                    new Subscription(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getInt(6),
                        row.getLong(7),
                        row.getLong(8),
                        Sql.timeOrNull(row, 9),
                        row.getString(10),
                        row.getString(11)),
                user.is(Role.ADMIN),
                user.name()));
  }

  /** Returns its ID. Asking for the same again makes no second one. */
  public long addMail(User owner, @Nullable String process, String address, int every) {
    MailDeliverer.address(address);
    return add(owner, process, MailDeliverer.KIND, address, every);
  }

  /** Returns its ID. Asking for the same again makes no second one. */
  public long addWebhook(User owner, @Nullable String process, String address, int every) {
    WebhookDeliverer.check(address);
    return add(owner, process, WebhookDeliverer.KIND, address, every);
  }

  public void retry(long id) {
    database.run(sql -> new Outbox(sql).retry(id));
  }

  public void delete(long id) {
    database.run(sql -> new Outbox(sql).remove(id));
  }

  public static void deleteAllOf(Sql sql, String owner) {
    sql.list(
            "SELECT destination_id FROM alert_subscription WHERE owner = ?",
            row -> row.getLong(1),
            owner)
        .forEach(new Outbox(sql)::remove);
  }

  /** Deletes those that are for one process alone. */
  public static void deleteAllFor(Sql sql, String process) {
    sql.list(
            "SELECT destination_id FROM alert_subscription WHERE process = ?",
            row -> row.getLong(1),
            process)
        .forEach(new Outbox(sql)::remove);
  }

  private long add(User owner, @Nullable String process, String kind, String address, int every) {
    if (address.length() > LONGEST_ADDRESS) {
      throw new RefusedChangeException("The address is over the limit of 2,000 characters");
    }
    if (every < 0 || every > LONGEST_PAUSE) {
      throw new RefusedChangeException(
          "Expected 'every' to be 0 to 86,400 seconds, but found " + every);
    }
    return database.call(
        sql -> {
          // Of two requests at once, the second waits here and then finds the first one's row.
          sql.each(
              "SELECT FROM user_account WHERE name = ? FOR NO KEY UPDATE", row -> {}, owner.name());
          return sql.first(
                  """
                  SELECT id FROM alert_subscription JOIN destination ON id = destination_id
                  WHERE owner = ? AND process IS NOT DISTINCT FROM ? AND kind = ? AND address = ?
                    AND pause = ?
                  """,
                  row -> row.getLong(1),
                  owner.name(),
                  process,
                  kind,
                  address,
                  every)
              .orElseGet(() -> insert(sql, owner, process, kind, address, every));
        });
  }

  private static long insert(
      Sql sql, User owner, @Nullable String process, String kind, String address, int every) {
    if (sql.number("SELECT count(*) FROM alert_subscription WHERE owner = ?", owner.name())
        >= MOST_EACH) {
      throw new RefusedChangeException("You are at the limit of 50 subscriptions");
    }
    long id = new Outbox(sql).add(kind, address, every);
    sql.update(
        "INSERT INTO alert_subscription (destination_id, owner, process) VALUES (?, ?, ?)",
        id,
        owner.name(),
        process);
    return id;
  }
}
