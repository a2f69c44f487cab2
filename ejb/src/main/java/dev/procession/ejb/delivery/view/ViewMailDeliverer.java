package dev.procession.ejb.delivery.view;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.delivery.Deliverer;
import dev.procession.ejb.delivery.Delivery;
import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.mail.MailSender;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Computes a view's mail when its turn has come, and sends it. So a mail that has waited has the
 * figures and the rights of the moment, and nothing of an instance that was erased meanwhile.
 */
@Singleton
public class ViewMailDeliverer implements Deliverer {
  private final Database database;
  private final Catalog catalog;
  private final Nodes nodes;
  private final MailSender sender;
  private final Clock clock;

  /** One mail is computed at a time, so that many at once leave the facts to the pages. */
  private final Lock computing = new ReentrantLock(true);

  private volatile @Nullable ViewMailWriter writer;

  private record Allowed(
      User receiver, Generation generation, SavedView view, MailSchedule schedule) {}

  @Inject
  ViewMailDeliverer(
      Database database, Catalog catalog, Nodes nodes, MailSender sender, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.nodes = nodes;
    this.sender = sender;
    this.clock = clock;
  }

  /** The pages start after this module and stop before it. Without their writer, orders wait. */
  public void writeWith(@Nullable ViewMailWriter ofThePages) {
    writer = ofThePages;
  }

  @Override
  public String kind() {
    return Mail.OF_VIEWS;
  }

  @Override
  public int capacity() {
    return 1;
  }

  @Override
  public Optional<List<String>> inReach() {
    return writer == null ? Optional.of(List.of()) : Optional.empty();
  }

  @Override
  public Delivery begin(Sql sql, long destination) {
    if (allowed(sql, destination).isEmpty()) {
      new Outbox(sql).discard(destination);
    }
    return Deliverer.super.begin(sql, destination);
  }

  @Override
  public int deliver(String address, List<String> messages) throws IOException {
    MailOrder order = MailOrder.of(messages.get(0));
    MailSettings.Smtp smtp = sender.server();
    Optional<Mail> mail;
    computing.lock();
    try {
      mail = compute(order, smtp.site());
    } finally {
      computing.unlock();
    }
    if (mail.isEmpty()) {
      return 0;
    }
    sender.send(smtp, address, mail.get());
    return 1;
  }

  /** Nothing where the order or the receiver's rights have changed meanwhile. */
  private Optional<Mail> compute(MailOrder order, String site) throws IOException {
    ViewMailWriter present = writer;
    Allowed before = stillWanted(order).orElse(null);
    if (present == null || before == null) {
      return Optional.empty();
    }
    Mail mail =
        present.write(
            new ViewMailWriter.Job(
                order.id(),
                before.receiver(),
                before.generation(),
                before.view(),
                before.schedule(),
                site,
                clock.instant().getEpochSecond() < order.patientUntil()));
    return stillWanted(order)
        .filter(after -> after.receiver().version().equals(before.receiver().version()))
        .map(after -> mail);
  }

  /** Computing takes a while, in which another node may take the lead and send the mail. */
  private Optional<Allowed> stillWanted(MailOrder order) {
    return database.call(
        sql ->
            nodes.holdLead(sql)
                    && new Outbox(sql).oldest(order.destination(), 1).containsValue(order.json())
                ? allowed(sql, order.destination())
                : Optional.empty());
  }

  private Optional<Allowed> allowed(Sql sql, long destination) {
    StoredViewMail mail = sql.find(StoredViewMail.class, destination).orElse(null);
    if (mail == null) {
      return Optional.empty();
    }
    User user = sql.find(User.class, mail.receiver).orElse(null);
    SavedView view = sql.find(SavedView.class, mail.viewId).orElse(null);
    if (user == null || view == null || !user.is(Role.VIEWER) || !view.isSeenBy(user)) {
      return Optional.empty();
    }
    return catalog
        .find(sql, view.processId)
        .filter(process -> user.sees(process.name()))
        .map(process -> new Allowed(user, process.shown(), view, mail.schedule()));
  }
}
