package dev.procession.ejb.user;

import static java.util.stream.Collectors.toMap;

import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.user.BrokerSync.Account;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;

/**
 * Keeps this node's embedded broker in step with the users in the database, which any node may
 * change. Any thread may call it.
 */
@Singleton
public class BrokerUsers {
  private static final Duration REST = Duration.ofSeconds(1);

  private final BrokerSync sync;
  private final Clock clock;

  @Inject
  BrokerUsers(Database database, Clock clock) {
    this.clock = clock;
    sync = new BrokerSync(new EmbeddedBroker(), () -> database.call(BrokerUsers::accounts));
  }

  /** Brings the broker up to date, and returns how long to rest. */
  public synchronized Duration step() {
    if (EmbeddedBroker.isReachable()) {
      sync.follow(clock.instant());
    }
    return REST;
  }

  private static Map<String, Account> accounts(Sql sql) {
    return sql.select("from User", User.class).getResultList().stream()
        .collect(toMap(User::name, user -> new Account(user.role, user.password)));
  }
}
