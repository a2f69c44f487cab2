package dev.procession.ejb.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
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

  private final EntityManager entities;

  /** A new token with its secret, which cannot be had again. */
  public record Issued(Token token, String secret) {}

  @Inject
  Tokens(EntityManager entities) {
    this.entities = entities;
  }

  /** The user for whom a token or session stands. */
  public Optional<User> userOf(String secret) {
    return entities
        .createQuery(
            """
            select u from Token t join User u on u.name = t.userName
            where t.hash = :hash and (t.expires is null or t.expires > :now)
            """,
            User.class)
        .setParameter("hash", hash(secret))
        .setParameter("now", Instant.now())
        .getResultList()
        .stream()
        .findFirst();
  }

  /** A user's API tokens, newest first. */
  public Page<Token> list(String user, Paging paging) {
    return paging.fetch(
        entities
            .createQuery(
                """
                from Token where userName = :user and expires is null and id < :after
                order by id desc
                """,
                Token.class)
            .setParameter("user", user)
            .setParameter("after", paging.afterNumber(Long.MAX_VALUE)),
        token -> List.of(token.id));
  }

  /** Makes an API token. The precondition is about the user's newest one of that name. */
  @Transactional
  public Issued issue(String user, String name, Precondition precondition) {
    // The lock makes two requests for one user take turns.
    if (entities.find(User.class, user, LockModeType.PESSIMISTIC_WRITE) == null) {
      throw new RefusedChangeException("There is no user '" + user + "'");
    }
    Long namesake =
        entities
            .createQuery(
                "select max(id) from Token where userName = :user and name = :name and expires is null",
                Long.class)
            .setParameter("user", user)
            .setParameter("name", name)
            .getSingleResult();
    precondition.check(
        namesake == null ? null : Precondition.versionOf(namesake), "The token '" + name + "'");
    return store(user, name, null);
  }

  /** Whether the user had such an API token. */
  @Transactional
  public boolean revoke(String user, long id) {
    return entities
            .createQuery(
                "delete from Token where id = :id and userName = :user and expires is null")
            .setParameter("id", id)
            .setParameter("user", user)
            .executeUpdate()
        > 0;
  }

  /** Returns the secret of a new session, and forgets the sessions that have expired. */
  @Transactional
  public String beginSession(String user, Duration length) {
    Instant now = Instant.now();
    entities
        .createQuery("delete from Token where expires < :now")
        .setParameter("now", now)
        .executeUpdate();
    return store(user, "session", now.plus(length)).secret();
  }

  @Transactional
  public void endSession(String secret) {
    entities
        .createQuery("delete from Token where hash = :hash and expires is not null")
        .setParameter("hash", hash(secret))
        .executeUpdate();
  }

  private Issued store(String user, String name, @Nullable Instant expires) {
    byte[] random = new byte[SECRET_BYTES];
    RANDOM.nextBytes(random);
    String secret = Base64.getUrlEncoder().withoutPadding().encodeToString(random);
    Token token = new Token(user, name, hash(secret), expires);
    entities.persist(token);
    return new Issued(token, secret);
  }

  private static String hash(String secret) {
    return Hashing.sha256().hashString(secret, UTF_8).toString();
  }
}
