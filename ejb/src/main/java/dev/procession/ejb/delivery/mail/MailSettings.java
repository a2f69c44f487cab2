package dev.procession.ejb.delivery.mail;

import com.google.common.base.Ascii;
import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How mail is sent. Any thread may call it. */
@Dependent
public class MailSettings {
  private static final List<String> SECURITIES = List.of("starttls", "tls", "none");
  private static final int HIGHEST_PORT = 65_535;

  private final Database database;

  /**
   * The settings.
   *
   * @param security {@code starttls}, {@code tls} or {@code none}
   * @param site where readers of a mail reach this server's pages
   */
  @Embeddable
  public record Smtp(
      String host,
      int port,
      String security,
      @Column(name = "user_name") @Nullable String user,
      @Nullable String password,
      String sender,
      String site) {
    String peer() {
      return host + ":" + port;
    }
  }

  /** The settings as they are stored, with their version for a {@link Precondition}. */
  public record Stored(Smtp smtp, long revision) {
    public String version() {
      return Precondition.versionOf(revision);
    }
  }

  @Inject
  MailSettings(Database database) {
    this.database = database;
  }

  public Optional<Stored> find() {
    return database.call(MailSettings::find);
  }

  /**
   * Without a password, it keeps the stored one for as long as there is a user.
   *
   * @return whether a stored password has gone with its user
   */
  public boolean save(Smtp smtp, Precondition precondition) {
    MailSender.address(smtp.sender());
    if (smtp.port() < 1 || smtp.port() > HIGHEST_PORT) {
      throw new RefusedChangeException("Expected a port from 1 to 65535, but found " + smtp.port());
    }
    if (!SECURITIES.contains(smtp.security())) {
      throw new RefusedChangeException(
          "Expected 'security' to be starttls, tls or none, but found '" + smtp.security() + "'");
    }
    return database.call(
        sql -> {
          // Locks the table, since there is no row before the first save.
          sql.update("LOCK TABLE mail_setting IN EXCLUSIVE MODE");
          Optional<Stored> stored = find(sql);
          precondition.check(stored.map(Stored::version).orElse(null), "The mail server's setting");
          Smtp old = stored.map(Stored::smtp).orElse(smtp);
          String password = password(old, smtp);
          Smtp saved =
              new Smtp(
                  smtp.host(),
                  smtp.port(),
                  smtp.security(),
                  smtp.user(),
                  password,
                  smtp.sender(),
                  smtp.site().replaceFirst("/$", ""));
          sql.change("delete from StoredMailSetting");
          sql.entities()
              .insert(new StoredMailSetting(saved, stored.map(Stored::revision).orElse(0L) + 1));
          sql.select(
                  "select id from Destination where kind in (?1, ?2) order by id",
                  Long.class,
                  Mail.OF_ALERTS,
                  Mail.OF_VIEWS)
              .getResultList()
              .forEach(new Outbox(sql)::retry);
          return password == null && old.password() != null;
        });
  }

  /** A stored password goes to no host but the one that it was given for. */
  private static @Nullable String password(Smtp old, Smtp given) {
    if (given.password() != null || given.user() == null || old.password() == null) {
      return given.password();
    }
    if (!Ascii.equalsIgnoreCase(old.host(), given.host())) {
      throw new RefusedChangeException(
          ("Expected the password for %s, since the stored one is only sent to %s. Enter it, or"
                  + " leave the user empty if the new host needs none")
              .formatted(given.host(), old.host()));
    }
    return old.password();
  }

  private static Optional<Stored> find(Sql sql) {
    return sql.find(StoredMailSetting.class, true).map(row -> new Stored(row.smtp, row.revision));
  }
}
