package dev.procession.ejb.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Striped;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.Lock;

/** Checks passwords. Any thread may call it. */
@Singleton
public class Passwords {
  private final Database database;
  private final Clock clock;
  private final GuessThrottle atOneName = new GuessThrottle(10);
  private final GuessThrottle atAnyName = new GuessThrottle(50);

  /** An address's guesses take turns, so that sending many at once gains nothing. */
  private final Striped<Lock> turns = Striped.lock(64);

  /**
   * What came of earlier tries. So a client that sends its password with every call pays for the
   * slow hash once, and one that repeats an outdated password is not taken to be guessing.
   */
  private final Cache<HashCode, Boolean> tried =
      CacheBuilder.newBuilder().maximumSize(10_000).build();

  @Inject
  Passwords(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /**
   * The user with this name and password.
   *
   * @param address the caller's, on the network
   * @throws TooManyGuessesException while that caller has to wait
   */
  public Optional<User> check(String name, String password, String address) {
    // PostgreSQL has no text with NUL, and refuses to look for one.
    Optional<User> user =
        name.contains("\0") ? Optional.empty() : database.call(sql -> sql.find(User.class, name));
    PasswordHash stored = user.map(found -> found.password).orElseGet(PasswordHash::unmatchable);
    String caller = digest(address + " " + name).toString();
    HashCode attempt = digest(caller + ":" + stored.hash() + ":" + password);
    Lock turn = turns.get(address);
    turn.lock();
    try {
      Instant now = clock.instant();
      Duration wait =
          Comparators.max(atOneName.waitOf(caller, now), atAnyName.waitOf(address, now));
      if (!wait.isZero()) {
        throw new TooManyGuessesException(wait.toSeconds() + 1);
      }
      Boolean matches = tried.getIfPresent(attempt);
      if (matches == null) {
        matches = stored.matches(password);
        tried.put(attempt, matches);
        if (!matches) {
          atOneName.noteWrong(caller, clock.instant());
          atAnyName.noteWrong(address, clock.instant());
        }
      }
      return matches ? user : Optional.empty();
    } finally {
      turn.unlock();
    }
  }

  private static HashCode digest(String text) {
    return Hashing.sha256().hashString(text, UTF_8);
  }
}
