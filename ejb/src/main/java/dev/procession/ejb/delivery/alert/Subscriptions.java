package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.mail.MailSender;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import dev.procession.ejb.user.UserDeletion;
import dev.procession.ejb.user.Users;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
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
    String query =
        """
        select d.id, s.owner, s.process, d.kind, d.address, d.pause, d.waiting, d.setAside, d.delivered,
          case when d.waiting + d.setAside > 0 then d.lastFailure end,
          case when d.kind = 'webhook' and u.role <> 'admin' then 'Its owner is not an admin'
               when u.role = 'producer' then 'Its owner may not see any process'
               when s.process is not null and u.processes is not null
                 and array_position(u.processes, s.process) = 0 then 'Its owner may not see this process' end
        from StoredSubscription s join Destination d on d.id = s.destinationId join User u on u.name = s.owner
        where ?1 = true or s.owner = ?2 order by d.id
        """;
    return database.call(
        sql ->
            sql.select(query, Subscription.class, user.is(Role.ADMIN), user.name())
                .getResultList());
  }

  /** Returns its ID. Asking for the same again makes no second one. */
  public long addMail(User owner, @Nullable String process, String address, int every) {
    MailSender.address(address);
    return add(owner, process, Mail.OF_ALERTS, address, every);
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

  void deleteAllOf(@Observes UserDeletion user) {
    deleteWhere(user.sql(), "owner = ?1", user.name());
  }

  /** Deletes the subscriptions that are for one process alone. */
  public static void deleteAllFor(Sql sql, String process) {
    deleteWhere(sql, "process = ?1", process);
  }

  private static void deleteWhere(Sql sql, String condition, String value) {
    sql.select("select destinationId from StoredSubscription where " + condition, Long.class, value)
        .getResultList()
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
          Users.lock(sql, owner.name());
          return sql.select(
                  """
                  select d.id from StoredSubscription s join Destination d on d.id = s.destinationId
                  where s.owner = ?1 and s.process is not distinct from ?2 and d.kind = ?3 and d.address = ?4
                    and d.pause = ?5 order by d.id limit 1
                  """,
                  Long.class,
                  owner.name(),
                  process,
                  kind,
                  address,
                  every)
              .uniqueResultOptional()
              .orElseGet(() -> insert(sql, owner, process, kind, address, every));
        });
  }

  private static long insert(
      Sql sql, User owner, @Nullable String process, String kind, String address, int every) {
    if (sql.select(
                "from StoredSubscription where owner = ?1", StoredSubscription.class, owner.name())
            .getResultCount()
        >= MOST_EACH) {
      throw new RefusedChangeException("You are at the limit of 50 subscriptions");
    }
    long id = new Outbox(sql).add(kind, address, every);
    sql.entities().insert(new StoredSubscription(id, owner.name(), process));
    return id;
  }
}
