package dev.procession.ejb.user;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.procession.ejb.user.Broker.Login;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes a broker follow the accounts. While those cannot be read it changes nothing, so producers
 * go on through an outage. It reads no clock. For one thread at a time.
 */
final class BrokerSync {
  /** A check that was under way at a change may store its outdated result until then. */
  static final Duration LONGEST_CHECK = Duration.ofSeconds(3);

  private final Broker broker;
  private final Supplier<Map<String, Account>> accounts;

  /** Saves the slow hash of a password that was compared before. */
  private final Cache<HashCode, Boolean> compared =
      CacheBuilder.newBuilder().maximumSize(10_000).build();

  private Map<String, Account> known = Map.of();
  private @Nullable Instant forgetAgain;

  /** What the broker goes by. */
  record Account(String role, PasswordHash password) {}

  BrokerSync(Broker broker, Supplier<Map<String, Account>> accounts) {
    this.broker = broker;
    this.accounts = accounts;
  }

  void follow(Instant now) {
    // In this order, no login is newer than the account that it is compared with.
    List<Login> logins = broker.logins();
    Map<String, Account> current = accounts.get();
    boolean changed = !current.equals(known);
    boolean due = forgetAgain != null && !now.isBefore(forgetAgain);
    if (due || changed) {
      broker.forgetUsers();
      current.forEach(
          (name, account) -> {
            if (Role.within(account.role()).contains(Role.PRODUCER)) {
              broker.learn(name);
            }
          });
      broker.disconnect(login -> hasNewRole(known.get(login.user()), current.get(login.user())));
      known = current;
      forgetAgain = changed ? now.plus(LONGEST_CHECK) : null;
    }
    Set<Login> outdated =
        logins.stream().filter(login -> !fits(login, current.get(login.user()))).collect(toSet());
    if (!outdated.isEmpty()) {
      broker.disconnect(outdated::contains);
      // Its user may have come and gone between two readings.
      forgetAgain = forgetAgain == null ? now : forgetAgain;
    }
  }

  private static boolean hasNewRole(@Nullable Account before, @Nullable Account after) {
    return before != null && after != null && !before.role().equals(after.role());
  }

  private boolean fits(Login login, @Nullable Account account) {
    if (account == null) {
      return false;
    }
    HashCode pair =
        Hashing.sha256().hashString(account.password().hash() + ":" + login.password(), UTF_8);
    return compared
        .asMap()
        .computeIfAbsent(pair, unused -> account.password().matches(login.password()));
  }
}
