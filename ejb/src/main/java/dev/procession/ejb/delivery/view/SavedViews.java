package dev.procession.ejb.delivery.view;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.StaleChangeException;
import dev.procession.ejb.store.UnconfirmedException;
import dev.procession.ejb.user.User;
import dev.procession.ejb.user.UserDeletion;
import dev.procession.ejb.user.Users;
import dev.procession.engine.wording.Wording;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Lists and changes the views of a process. The changes of one process take turns under its lock.
 * Any thread may call it.
 */
@Dependent
public class SavedViews {
  private static final int MOST_EACH = 50;

  private final Database database;
  private final Catalog catalog;

  /**
   * Who asks for a change.
   *
   * @param confirmed whether they agree that it ends the mails of other users
   */
  public record Request(User user, Precondition precondition, boolean confirmed) {}

  @Inject
  SavedViews(Database database, Catalog catalog) {
    this.database = database;
    this.catalog = catalog;
  }

  /** A user's own and the shared ones, by name. */
  public List<SavedView> list(int processId, User user) {
    return database.call(sql -> list(sql, processId, user));
  }

  /** Nothing also where it is another user's own. */
  public Optional<SavedView> find(int processId, long id, User user) {
    return database
        .call(sql -> sql.find(SavedView.class, id))
        .filter(view -> view.processId == processId && view.isSeenBy(user));
  }

  public SavedView add(int processId, User user, ViewContent content) {
    return database.call(
        sql -> {
          lock(sql, catalog, processId, user);
          SavedView view = checked(sql, user, new SavedView(0, processId, user, content));
          sql.entities().insert(view);
          return view;
        });
  }

  /** A shared view that is made private becomes the own of the user who does so. */
  public SavedView change(SavedView seen, Request request, UnaryOperator<ViewContent> change) {
    User user = request.user();
    return database.call(
        sql -> {
          ViewContent content = change.apply(lockUnchanged(sql, seen, request).content());
          SavedView view =
              checked(sql, user, new SavedView(seen.id, seen.processId, user, content));
          if (!content.shared()) {
            endMailsOfOthers(sql, view, request);
          }
          sql.entities().update(view);
          return view;
        });
  }

  public void delete(SavedView seen, Request request) {
    database.run(
        sql -> {
          endMailsOfOthers(sql, lockUnchanged(sql, seen, request), request);
          deleteWhere(sql, "id = ?1", seen.id);
        });
  }

  /** The views that a user has shared stay, since they belong to their process. */
  void deleteAllOf(@Observes UserDeletion user) {
    Users.lock(user.sql(), user.name());
    ViewMails.deleteWhere(user.sql(), "receiver = ?1", user.name());
    deleteWhere(user.sql(), "owner = ?1", user.name());
  }

  /** Deletes the views of a process that is locked, with their mails. */
  public static void deleteAllFor(Sql sql, int processId) {
    deleteWhere(sql, "processId = ?1", processId);
  }

  /** Keeps the process and the user from being deleted until the transaction ends. */
  static void lock(Sql sql, Catalog catalog, int processId, User user) {
    catalog.lock(sql, processId);
    if (!Users.lock(sql, user.name())) {
      throw new RefusedChangeException("The user '" + user.name() + "' has been deleted");
    }
  }

  private static void deleteWhere(Sql sql, String condition, Object value) {
    ViewMails.deleteWhere(
        sql, "viewId in (select id from SavedView where " + condition + ")", value);
    sql.change("delete from SavedView where " + condition, value);
  }

  private static List<SavedView> list(Sql sql, int processId, User user) {
    return sql.select(
            "from SavedView where processId = ?1 and (owner is null or owner = ?2) order by lower(name), id",
            SavedView.class,
            processId,
            user.name())
        .getResultList();
  }

  private SavedView lockUnchanged(Sql sql, SavedView seen, Request request) {
    User user = request.user();
    lock(sql, catalog, seen.processId, user);
    SavedView view =
        sql.find(SavedView.class, seen.id)
            .filter(found -> found.isSeenBy(user) && found.mayBeChangedBy(user))
            .orElseThrow(
                () -> new StaleChangeException("The view has gone meanwhile, so nothing was done"));
    request.precondition().check(view.version(), "The view '" + view.name + "'");
    return view;
  }

  private static SavedView checked(Sql sql, User user, SavedView view) {
    view.content().checkLimits();
    List<SavedView> others =
        list(sql, view.processId, user).stream()
            .filter(other -> other.id != view.id && Objects.equals(other.owner, view.owner))
            .toList();
    String holder = view.owner == null ? "This process has %s shared" : "You have %s private";
    if (others.stream().anyMatch(other -> other.name.equalsIgnoreCase(view.name))) {
      throw new RefusedChangeException(
          holder.formatted("a") + " view named '" + view.name + "' already");
    }
    if (others.size() >= MOST_EACH) {
      throw new RefusedChangeException(holder.formatted(MOST_EACH) + " views, which is the limit");
    }
    return view;
  }

  private static void endMailsOfOthers(Sql sql, SavedView view, Request request) {
    int ended =
        ViewMails.deleteWhere(
            sql, "viewId = ?1 and receiver <> ?2", view.id, request.user().name());
    if (ended > 0 && !request.confirmed()) {
      throw new UnconfirmedException(
          "That ends this view's mail to " + Wording.count(ended, "other user"), "true");
    }
  }
}
