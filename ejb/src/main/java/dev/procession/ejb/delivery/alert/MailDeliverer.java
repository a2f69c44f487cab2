package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.delivery.Deliverer;
import dev.procession.ejb.delivery.Delivery;
import dev.procession.ejb.delivery.mail.Mail;
import dev.procession.ejb.delivery.mail.MailSender;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.store.Sql;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** Sends alerts by mail. */
@Singleton
class MailDeliverer implements Deliverer {
  private final MailSender sender;
  private final Catalog catalog;

  @Inject
  MailDeliverer(MailSender sender, Catalog catalog) {
    this.sender = sender;
    this.catalog = catalog;
  }

  @Override
  public String kind() {
    return Mail.OF_ALERTS;
  }

  @Override
  public int capacity() {
    return 50_000;
  }

  @Override
  public Delivery begin(Sql sql, long destination) {
    return AlertDelivery.begin(sql, destination, capacity());
  }

  @Override
  public int deliver(String address, List<String> messages) throws IOException {
    MailSettings.Smtp smtp = sender.server();
    MailText text = MailText.of(messages.stream().map(AlertMessage::of).toList(), this::zone);
    sender.send(smtp, address, Mail.plain(text.subject(), text.body(smtp.site())));
    return messages.size();
  }

  /** The process may have been deleted since the delivery began. */
  private ZoneId zone(String process) {
    return catalog.shown(process).map(shown -> shown.model().zone()).orElse(ZoneOffset.UTC);
  }
}
