package dev.procession.ejb.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * API tokens and browsers' sessions. Both are in the database, so they outlive a restart and hold
 * on every server. Any thread may call it.
 */
@Dependent
public class Tokens {
  private static final int SECRET_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Database database;
  private final Clock clock;

  /** A new token with its secret, which cannot be had again. */
  public record Issued(Token token, String secret) {}

  @Inject
  Tokens(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** The user for whom a token or session stands. */
  public Optional<User> userOf(String secret) {
    String query =
        """
        select u from Token t join User u on u.name = t.userName
        where t.hash = ?1 and (t.expires is null or t.expires > ?2)
        """;
    return database.call(
        sql -> sql.select(query, User.class, hash(secret), clock.instant()).uniqueResultOptional());
  }

  /** A user's API tokens, newest first. */
  public Page<Token> list(String user, Paging paging) {
    String query =
        "from Token where userName = ?1 and expires is null and id < ?2 order by id desc";
    long after = paging.afterNumber(Long.MAX_VALUE);
    return database.page(paging, query, Token.class, token -> List.of(token.id), user, after);
  }

  /** Makes an API token. The precondition is about the user's newest one of that name. */
  public Issued issue(String user, String name, Precondition precondition) {
    return database.call(sql -> issue(sql, user, name, precondition));
  }

  private Issued issue(Sql sql, String user, String name, Precondition precondition) {
    // The lock makes two requests for one user take turns.
    if (!Users.lock(sql, user)) {
      throw new RefusedChangeException("There is no user '" + user + "'");
    }
    Long namesake =
        sql.select(
                "select max(id) from Token where userName = ?1 and name = ?2 and expires is null",
                Long.class,
                user,
                name)
            .getSingleResult();
    precondition.check(
        namesake == null ? null : Precondition.versionOf(namesake), "The token '" + name + "'");
    return store(sql, user, name, null);
  }

  /** Whether the user had such an API token. */
  public boolean revoke(String user, long id) {
    return delete("id = ?1 and userName = ?2 and expires is null", id, user) > 0;
  }

  /** Returns the secret of a new session, and forgets the sessions that have expired. */
  public String beginSession(String user, Duration length) {
    Instant now = clock.instant();
    delete("expires < ?1", now);
    return database.call(sql -> store(sql, user, "session", now.plus(length))).secret();
  }

  public void endSession(String secret) {
    delete("hash = ?1 and expires is not null", hash(secret));
  }

  private int delete(String condition, Object... parameters) {
    return database.call(sql -> sql.change("delete from Token where " + condition, parameters));
  }

  private Issued store(Sql sql, String user, String name, @Nullable Instant expires) {
    byte[] random = new byte[SECRET_BYTES];
    RANDOM.nextBytes(random);
    String secret = Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    Token token = new Token(user, name, hash(secret), clock.instant(), expires);
    sql.entities().insert(token);
    return new Issued(token, secret);
  }

  private static String hash(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }
}
