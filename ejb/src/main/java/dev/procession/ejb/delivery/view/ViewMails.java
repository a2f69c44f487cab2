package dev.procession.ejb.delivery.view;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.delivery.OutboxWriter;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.mail.MailSender;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.StaleChangeException;
import dev.procession.ejb.user.User;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Who gets which view by mail, and when. One transaction puts an order into the outbox and moves
 * the schedule on, so a time is taken once, whichever nodes try. Any thread may call it.
 */
@Dependent
public class ViewMails {
  private static final int MOST_EACH = 50;
  private static final Duration REST = Duration.ofSeconds(2);

  /** Each delivery has a thread, and Monday morning must leave some to the alerts. */
  private static final int MOST_UNDER_WAY = 20;

  /** After an outage, the events that have gathered are to be in the figures. */
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  private static final String SELECT =
      """
      select m, d.address, d.waiting, d.delivered, d.lastFailure
      from StoredViewMail m join Destination d on d.id = m.destinationId
      where m.receiver = ?1
      """;

  private final Database database;
  private final Catalog catalog;
  private final Clock clock;

  /**
   * A user's mail of a view, and how its deliveries go.
   *
   * @param waiting whether a mail is on its way, or will be tried again soon
   * @param failure why the last attempt failed
   */
  public record ViewMail(
      long destination,
      long view,
      String address,
      MailSchedule schedule,
      Instant next,
      boolean waiting,
      @Nullable Instant delivered,
      @Nullable String failure) {
    /** Changes with what the user has chosen. */
    public String version() {
      return Precondition.versionOf(address, schedule.words());
    }
  }

  @Inject
  ViewMails(Database database, Catalog catalog, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.clock = clock;
  }

  /** By the ID of their view. */
  public Map<Long, ViewMail> of(User user) {
    return database.call(sql -> of(sql, user));
  }

  /** Begins or changes a user's mail of a view that they see. */
  public void set(
      SavedView view, User user, String address, MailSchedule schedule, Precondition precondition) {
    MailSender.address(address);
    database.run(
        sql -> {
          ViewMail old = lockUnchanged(sql, view, user, precondition);
          if (old == null && of(sql, user).size() >= MOST_EACH) {
            throw new RefusedChangeException("You get 50 views by mail, which is the limit");
          }
          Instant next =
              old != null && old.schedule().equals(schedule)
                  ? old.next()
                  : schedule.next(clock.instant());
          if (old != null && old.address().equals(address)) {
            sql.entities()
                .update(
                    new StoredViewMail(old.destination(), view.id, user.name(), schedule, next));
            return;
          }
          if (old != null) {
            new Outbox(sql).remove(old.destination());
          }
          long destination = new Outbox(sql).add(Mail.OF_VIEWS, address, 0);
          sql.entities()
              .insert(new StoredViewMail(destination, view.id, user.name(), schedule, next));
        });
  }

  /** Also drops a mail that waits. */
  public void stop(SavedView view, User user, Precondition precondition) {
    changeExisting(
        view, user, precondition, (sql, mail) -> new Outbox(sql).remove(mail.destination()));
  }

  /** Sends one beside the schedule, unless one is on its way. */
  public void sendNow(SavedView view, User user, Precondition precondition) {
    changeExisting(
        view, user, precondition, (sql, mail) -> order(sql, mail.destination(), Instant.EPOCH));
  }

  /** Orders the mails that are due, and says how long to rest. Missed times make one mail. */
  public Duration step() {
    Instant now = clock.instant();
    database.run(
        sql -> {
          for (long destination : due(sql, now)) {
            StoredViewMail mail = sql.find(StoredViewMail.class, destination).orElseThrow();
            mail.nextDue = mail.schedule().next(now);
            sql.entities().update(mail);
            order(sql, destination, now.plus(PATIENCE));
          }
        });
    return REST;
  }

  /** Returns how many it has deleted. */
  static int deleteWhere(Sql sql, String condition, Object... values) {
    List<Long> destinations =
        sql.select(
                "select destinationId from StoredViewMail where " + condition, Long.class, values)
            .getResultList();
    destinations.forEach(new Outbox(sql)::remove);
    return destinations.size();
  }

  private static List<Long> due(Sql sql, Instant now) {
    return sql.list(
        """
        SELECT d.id FROM view_mail m JOIN destination d ON d.id = m.destination_id
        WHERE m.next_due <= ? ORDER BY m.next_due, d.id
        LIMIT greatest(0, ? - (
          SELECT count(*) FROM destination w WHERE kind = ? AND last_failure IS NULL
            AND EXISTS (SELECT FROM outbox WHERE destination_id = w.id OFFSET 0)))
        FOR NO KEY UPDATE OF m, d SKIP LOCKED
        """,
        row -> row.getLong(1),
        now,
        MOST_UNDER_WAY,
        Mail.OF_VIEWS);
  }

  /**
   * At most one order waits for a destination. A new one takes the place of one that has failed.
   */
  private static void order(Sql sql, long destination, Instant patientUntil) {
    Outbox outbox = new Outbox(sql);
    outbox.lock(destination);
    String onItsWay =
        "select id from Destination where id = ?1 and waiting > 0 and lastFailure is null";
    if (sql.select(onItsWay, Long.class, destination).getResultList().isEmpty()) {
      outbox.discard(destination);
      String id = UUID.randomUUID().toString();
      OutboxWriter writer = new OutboxWriter(sql);
      writer.add(destination, new MailOrder(destination, id, patientUntil.getEpochSecond()).json());
      writer.flush();
    }
  }

  private void changeExisting(
      SavedView view, User user, Precondition precondition, BiConsumer<Sql, ViewMail> change) {
    database.run(
        sql ->
            Optional.ofNullable(lockUnchanged(sql, view, user, precondition))
                .ifPresent(mail -> change.accept(sql, mail)));
  }

  private @Nullable ViewMail lockUnchanged(
      Sql sql, SavedView view, User user, Precondition precondition) {
    SavedViews.lock(sql, catalog, view.processId, user);
    if (sql.find(SavedView.class, view.id).filter(found -> found.isSeenBy(user)).isEmpty()) {
      throw new StaleChangeException("The view has gone meanwhile, so nothing was done");
    }
    // Keeps the schedule from moving on between reading its next time and writing that back.
    sql.each(
        "SELECT FROM view_mail WHERE view_id = ? AND receiver = ? FOR NO KEY UPDATE",
        row -> {},
        view.id,
        user.name());
    ViewMail mail = of(sql, user).get(view.id);
    precondition.check(mail == null ? null : mail.version(), "Your mail of this view");
    return mail;
  }

  private static Map<Long, ViewMail> of(Sql sql, User user) {
    Map<Long, ViewMail> mails = new HashMap<>();
    for (Object[] row : sql.select(SELECT, Object[].class, user.name()).getResultList()) {
      StoredViewMail mail = (StoredViewMail) row[0];
      mails.put(
          mail.viewId,
          new ViewMail(
              mail.destinationId,
              mail.viewId,
              (String) row[1],
              mail.schedule(),
              mail.nextDue,
              (Long) row[2] > 0,
              (Instant) row[3],
              (String) row[4]));
    }
    return mails;
  }
}
