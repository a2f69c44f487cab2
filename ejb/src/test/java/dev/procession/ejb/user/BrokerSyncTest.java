package dev.procession.ejb.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.user.Broker.Login;
import dev.procession.ejb.user.BrokerSync.Account;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BrokerSyncTest {
  private static final PasswordHash OLD = PasswordHash.of("old");
  private static final PasswordHash NEW = PasswordHash.of("new");
  private static final Login ANN = new Login("ann", "old");

  private final Map<String, Account> accounts = new HashMap<>();
  private final FakeBroker broker = new FakeBroker();
  private final BrokerSync sync = new BrokerSync(broker, this::read);
  private Instant now = Instant.EPOCH;
  private boolean outage;

  private final class FakeBroker implements Broker {
    final List<Login> open = new ArrayList<>();
    final Map<String, Account> remembered = new HashMap<>();

    @Override
    public List<Login> logins() {
      return List.copyOf(open);
    }

    @Override
    public void disconnect(Predicate<Login> whom) {
      open.removeIf(whom);
    }

    @Override
    public void forgetUsers() {
      remembered.clear();
    }

    @Override
    public void learn(String user) {
      remembered.put(user, accounts.get(user));
    }
  }

  @BeforeEach
  void connectAnAdmin() {
    accounts.put("ann", new Account(Role.ADMIN, OLD));
    followAfter(Duration.ZERO);
    broker.open.add(ANN);
    followAfter(BrokerSync.LONGEST_CHECK);
  }

  @Test
  void aNewPasswordClosesOnlyTheConnectionsWithTheOldOne() {
    accounts.put("ann", new Account(Role.ADMIN, NEW));
    broker.open.add(new Login("ann", "new"));
    followAfter(Duration.ZERO);

    assertThat(broker.open).containsExactly(new Login("ann", "new"));
    assertThat(broker.remembered).isEqualTo(accounts);
  }

  @Test
  void aNewRoleClosesTheUsersConnectionsAndNoOthers() {
    accounts.put("ann", new Account(Role.PRODUCER, OLD));
    accounts.put("bob", new Account(Role.PRODUCER, NEW));
    broker.open.add(new Login("bob", "new"));
    followAfter(Duration.ZERO);

    assertThat(broker.open).containsExactly(new Login("bob", "new"));
  }

  @Test
  void whatACheckUnderWayLeftBehindGoesToo() {
    Account before = accounts.remove("ann");
    followAfter(Duration.ZERO);
    broker.remembered.put("ann", before);
    followAfter(BrokerSync.LONGEST_CHECK);
    assertThat(broker.remembered).isEmpty();

    broker.open.add(ANN);
    followAfter(Duration.ZERO);
    assertThat(broker.open).isEmpty();
  }

  @Test
  void anOutageLeavesUsersAndConnectionsAsTheyAre() {
    outage = true;

    assertThatThrownBy(() -> followAfter(Duration.ofHours(1)))
        .isInstanceOf(UnavailableException.class);
    assertThat(broker.open).containsExactly(ANN);
    assertThat(broker.remembered).isEqualTo(accounts);
  }

  private void followAfter(Duration time) {
    now = now.plus(time);
    sync.follow(now);
  }

  private Map<String, Account> read() {
    if (outage) {
      throw new UnavailableException("The database is not available", null);
    }
    return Map.copyOf(accounts);
  }
}
