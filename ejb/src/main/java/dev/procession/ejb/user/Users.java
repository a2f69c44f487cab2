package dev.procession.ejb.user;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Event;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.hibernate.LockMode;
import org.jspecify.annotations.Nullable;

/** Lists and changes users. Any thread may call it. */
@Dependent
public class Users {
  private static final int SHORTEST_PASSWORD = 8;

  /** HTTP Basic has no room for a colon in a name. */
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}@._+-]{0,99}");

  private final Database database;
  private final BrokerUsers broker;
  private final Event<UserDeletion> deletions;

  @Inject
  Users(Database database, BrokerUsers broker, Event<UserDeletion> deletions) {
    this.database = database;
    this.broker = broker;
    this.deletions = deletions;
  }

  public Optional<User> find(String name) {
    return database.call(sql -> sql.find(User.class, name));
  }

  /** By name. */
  public Page<User> list(Paging paging) {
    String after = requireNonNullElse(paging.after(key -> key.get(0)), "");
    String query = "from User where name > ?1 order by name";
    return database.page(paging, query, User.class, user -> List.of(user.name), after);
  }

  /** Makes changes that belong to one user take turns. Returns whether the user exists. */
  public static boolean lock(Sql sql, String name) {
    return sql.entities().get(User.class, name, LockMode.PESSIMISTIC_WRITE) != null;
  }

  /**
   * Makes or changes a user.
   *
   * @param processes the only ones that they may see; null for all
   * @param password null to keep the present one. Another than that is a reset, which ends the
   *     user's sessions and revokes their tokens.
   */
  public void save(
      String name,
      String role,
      @Nullable List<String> processes,
      @Nullable String password,
      Precondition precondition) {
    if (!NAME.matcher(name).matches()) {
      throw new RefusedChangeException(
          "Expected a user name of up to 100 letters, digits and @._+-, but found '" + name + "'");
    }
    if (!Role.ALL.contains(role)) {
      throw new RefusedChangeException(
          "Expected 'role' to be one of %s, but found '%s'"
              .formatted(String.join(", ", Role.ALL), role));
    }
    if (processes != null && !Set.of(Role.VIEWER, Role.EDITOR).contains(role)) {
      throw new RefusedChangeException("Only viewers and editors can be limited to processes");
    }
    PasswordHash hash = password == null ? null : hashOfNew(password);
    // Compared ahead of the lock, since that is slow.
    Optional<PasswordHash> unchanged =
        find(name)
            .map(user -> user.password)
            .filter(old -> password != null && old.matches(password));
    change(
        name,
        precondition,
        sql -> {
          User user = sql.find(User.class, name).orElseGet(() -> insert(sql, name, role, hash));
          if (hash != null && !unchanged.equals(Optional.of(user.password))) {
            user.password = hash;
            sql.change("delete from Token where userName = ?1", name);
          }
          user.role = role;
          user.processes = processes == null ? null : processes.toArray(String[]::new);
          sql.entities().update(user);
        });
    broker.step();
  }

  /** A user's own change, which ends their sessions and keeps their tokens. */
  public void setPassword(String name, String password) {
    PasswordHash hash = hashOfNew(password);
    database.run(
        sql -> {
          sql.change("update User set password = ?1 where name = ?2", hash, name);
          sql.change("delete from Token where userName = ?1 and expires is not null", name);
        });
    broker.step();
  }

  /** Deletes a user with their tokens, subscriptions and private views. */
  public void delete(String name, Precondition precondition) {
    change(
        name,
        precondition,
        sql -> {
          deletions.fire(new UserDeletion(sql, name));
          sql.change("delete from User where name = ?1", name);
        });
    broker.step();
  }

  /**
   * Gives a database with no users the user {@code admin}, and the broker its first users, upon
   * which it opens its port. Two servers may do so at once.
   */
  public void createFirstAdmin(String password) {
    if (database.call(sql -> sql.select("from User", User.class).getResultCount()) == 0) {
      insertAdmin(password);
    }
    broker.step();
  }

  private void insertAdmin(String password) {
    if (password.isEmpty()) {
      throw new IllegalStateException("Expected the password of admin in PROCESSION_PASSWORD");
    }
    String name = "admin";
    PasswordHash hash = PasswordHash.of(password);
    change(
        name,
        Precondition.NONE,
        sql -> {
          if (sql.find(User.class, name).isEmpty()) {
            insert(sql, name, Role.ADMIN, hash);
          }
        });
  }

  private void change(String name, Precondition precondition, Consumer<Sql> change) {
    database.run(
        sql -> {
          sql.update("LOCK TABLE user_account IN SHARE ROW EXCLUSIVE MODE");
          String version = sql.find(User.class, name).map(User::version).orElse(null);
          precondition.check(version, "The user '" + name + "'");
          change.accept(sql);
          if (sql.select("from User where role = ?1", User.class, Role.ADMIN).getResultCount()
              == 0) {
            throw new RefusedChangeException("At least one admin must remain");
          }
        });
  }

  private static PasswordHash hashOfNew(String password) {
    if (password.length() < SHORTEST_PASSWORD) {
      throw new RefusedChangeException("Expected a password of at least 8 characters");
    }
    return PasswordHash.of(password);
  }

  private static User insert(Sql sql, String name, String role, @Nullable PasswordHash hash) {
    if (hash == null) {
      throw new RefusedChangeException("Expected a password for the new user " + name);
    }
    User user = new User(name, role, hash);
    sql.entities().insert(user);
    return user;
  }
}
