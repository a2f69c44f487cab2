package dev.procession.ejb.user;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.delivery.alert.Subscriptions;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.sql.Array;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists and changes users. Any thread may call it. */
@Dependent
public class Users {
  private static final int SHORTEST_PASSWORD = 8;

  /** HTTP Basic has no room for a colon in a name. */
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}@._+-]{0,99}");

  private final EntityManager entities;
  private final Database database;
  private final BrokerUsers broker;

  @Inject
  Users(EntityManager entities, Database database, BrokerUsers broker) {
    this.broker = broker;
    this.entities = entities;
    this.database = database;
  }

  public Optional<User> find(String name) {
    return Optional.ofNullable(entities.find(User.class, name));
  }

  /** By name. */
  public Page<User> list(Paging paging) {
    return paging.fetch(
        entities
            .createQuery("from User where name > :after order by name", User.class)
            .setParameter("after", requireNonNullElse(paging.after(key -> key.get(0)), "")),
        user -> List.of(user.name));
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
    Optional<PasswordHash> same =
        password == null
            ? Optional.empty()
            : database.call(sql -> passwordOf(sql, name)).filter(old -> old.matches(password));
    change(
        name,
        precondition,
        sql -> {
          if (hash != null && (same.isEmpty() || !same.equals(passwordOf(sql, name)))) {
            insert(sql, name, role, hash);
            replace(sql, name, hash);
            sql.update("DELETE FROM token WHERE user_name = ?", name);
          }
          if (sql.update(
                  "UPDATE user_account SET role = ?, processes = ?::text[] WHERE name = ?",
                  role,
                  processes == null ? null : processes.toArray(String[]::new),
                  name)
              == 0) {
            throw new RefusedChangeException("Expected a password for the new user " + name);
          }
        });
  }

  /** A user's own change, which ends their sessions and keeps their tokens. */
  public void setPassword(String name, String password) {
    PasswordHash hash = hashOfNew(password);
    database.run(sql -> replace(sql, name, hash));
    broker.step();
  }

  /** Deletes a user with their tokens and subscriptions. */
  public void delete(String name, Precondition precondition) {
    change(
        name,
        precondition,
        sql -> {
          Subscriptions.deleteAllOf(sql, name);
          sql.update("DELETE FROM user_account WHERE name = ?", name);
        });
  }

  boolean isEmpty() {
    return database.call(sql -> sql.number("SELECT count(*) FROM user_account")) == 0;
  }

  /** Does nothing if the name is taken, as when two servers start on one new database. */
  void createAdmin(String name, String password) {
    PasswordHash hash = PasswordHash.of(password);
    database.run(sql -> insert(sql, name, Role.ADMIN, hash));
  }

  private void change(String name, Precondition precondition, Consumer<Sql> change) {
    boolean existed =
        database.call(
            sql -> {
              sql.update("LOCK TABLE user_account IN SHARE ROW EXCLUSIVE MODE");
              String version = versionOf(sql, name);
              precondition.check(version, "The user '" + name + "'");
              change.accept(sql);
              if (sql.number("SELECT count(*) FROM user_account WHERE role = ?", Role.ADMIN) == 0) {
                throw new RefusedChangeException("At least one admin must remain");
              }
              return version != null;
            });
    if (existed) {
      broker.step();
    }
  }

  private static @Nullable String versionOf(Sql sql, String name) {
    return sql.first(
            "SELECT role, processes FROM user_account WHERE name = ?",
            row -> {
              Array processes = row.getArray(2);
              return User.versionOf(
                  row.getString(1), processes == null ? null : (String[]) processes.getArray());
            },
            name)
        .orElse(null);
  }

  private static Optional<PasswordHash> passwordOf(Sql sql, String name) {
    return sql.first(
        "SELECT hash, salt, iterations FROM user_account WHERE name = ?", PasswordHash::in, name);
  }

  private static PasswordHash hashOfNew(String password) {
    if (password.length() < SHORTEST_PASSWORD) {
      throw new RefusedChangeException("Expected a password of at least 8 characters");
    }
    return PasswordHash.of(password);
  }

  private static void insert(Sql sql, String name, String role, PasswordHash hash) {
    sql.update(
        """
        INSERT INTO user_account (name, role, hash, salt, iterations) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING
        """,
        name,
        role,
        hash.hash(),
        hash.salt(),
        hash.iterations());
  }

  private static void replace(Sql sql, String name, PasswordHash hash) {
    sql.update(
        "UPDATE user_account SET hash = ?, salt = ?, iterations = ? WHERE name = ?",
        hash.hash(),
        hash.salt(),
        hash.iterations(),
        name);
    sql.update("DELETE FROM token WHERE user_name = ? AND expires IS NOT NULL", name);
  }
}
