package dev.procession.ejb.delivery.mail;

import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** The one row that says how mail is sent. */
@Entity
@Table(name = "mail_setting")
class StoredMailSetting {
  @Id boolean one = true;
  @Embedded MailSettings.Smtp smtp;

  /** Counts the changes, so that a form can tell whether it is stale. */
  long revision;

  protected StoredMailSetting() {}

  StoredMailSetting(MailSettings.Smtp smtp, long revision) {
    this.smtp = smtp;
    this.revision = revision;
  }
}
