package dev.procession.ejb.delivery.alert;

import com.google.common.base.Ascii;
import dev.procession.ejb.delivery.Outbox;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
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
  public record Smtp(
      String host,
      int port,
      String security,
      @Nullable String user,
      @Nullable String password,
      String sender,
      String site) {
    String peer() {
      return host + ":" + port;
    }
  }

  /** The settings as they are stored, and their version for a {@link Precondition}. */
  public record Stored(Smtp smtp, String version) {}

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
    MailDeliverer.address(smtp.sender());
    if (smtp.port() < 1 || smtp.port() > HIGHEST_PORT) {
      throw new RefusedChangeException("Expected a port from 1 to 65535, but found " + smtp.port());
    }
    if (!SECURITIES.contains(smtp.security())) {
      throw new RefusedChangeException(
          "Expected 'security' to be starttls, tls or none, but found '" + smtp.security() + "'");
    }
    return database.call(
        sql -> {
          // The table and not its row, which the first save lacks.
          sql.update("LOCK TABLE mail_setting IN EXCLUSIVE MODE");
          Optional<Stored> stored = find(sql);
          precondition.check(stored.map(Stored::version).orElse(null), "The mail server's setting");
          Smtp old = stored.map(Stored::smtp).orElse(smtp);
          String password = password(old, smtp);
          write(sql, smtp, password);
          sql.list(
                  "SELECT id FROM destination WHERE kind = ? ORDER BY id",
                  row -> row.getLong(1),
                  MailDeliverer.KIND)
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
    return sql.first(
        "SELECT host, port, security, user_name, password, sender, site, revision FROM mail_setting",
        row ->
            new Stored(
                new Smtp(
                    row.getString(1),
                    row.getInt(2),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5),
                    row.getString(6),
                    row.getString(7)),
                Precondition.versionOf(row.getLong(8))));
  }

  private static void write(Sql sql, Smtp smtp, @Nullable String password) {
    sql.update(
        """
        INSERT INTO mail_setting AS m (host, port, security, user_name, password, sender, site)
        VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (one) DO UPDATE
        SET host = excluded.host, port = excluded.port, security = excluded.security,
            user_name = excluded.user_name, password = excluded.password, sender = excluded.sender,
            site = excluded.site, revision = m.revision + 1
        """,
        smtp.host(),
        smtp.port(),
        smtp.security(),
        smtp.user(),
        password,
        smtp.sender(),
        smtp.site().replaceFirst("/$", ""));
  }
}
