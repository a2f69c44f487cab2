package dev.procession.ejb.user;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.user.BrokerSync.Account;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps this node's embedded broker in step with the users in the database, which any node may
 * change. Any thread may call it.
 */
@Singleton
public class BrokerUsers {
  private static final Duration REST = Duration.ofSeconds(1);

  private final BrokerSync admissions;

  @Inject
  BrokerUsers(Database database) {
    admissions = new BrokerSync(new EmbeddedBroker(), () -> database.call(BrokerUsers::accounts));
  }

  /** Brings the broker up to date, and returns how long to rest. */
  public synchronized Duration step() {
    if (EmbeddedBroker.isReachable()) {
      admissions.follow(Instant.now());
    }
    return REST;
  }

  private static Map<String, Account> accounts(Sql sql) {
    Map<String, Account> accounts = new HashMap<>();
    sql.each(
        "SELECT hash, salt, iterations, role, name FROM user_account",
        row -> accounts.put(row.getString(5), new Account(row.getString(4), PasswordHash.in(row))));
    return accounts;
  }
}
