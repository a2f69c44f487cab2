package dev.procession.ejb.delivery.view;

import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter, a period and some parts of a process's pages, under a name. */
@Entity
@Table(name = "saved_view")
public class SavedView {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  int processId;

  /** Null where it is shared. */
  @Nullable String owner;

  String name;
  String parameters;
  String[] parts;

  protected SavedView() {}

  SavedView(long id, int processId, User user, ViewContent content) {
    this.id = id;
    this.processId = processId;
    owner = content.shared() ? null : user.name();
    name = content.name();
    parameters = content.query();
    parts = content.spelledParts().toArray(String[]::new);
  }

  public long id() {
    return id;
  }

  public ViewContent content() {
    return new ViewContent(
        name, owner == null, parameters, Stream.of(parts).map(ViewPart::of).toList());
  }

  /** Changes with its content. */
  public String version() {
    return Precondition.versionOf(owner, name, parameters, String.join("\n", parts));
  }

  /** Of a user who sees it: all may change their own, and an editor those that are shared. */
  public boolean mayBeChangedBy(User user) {
    return owner != null || user.is(Role.EDITOR);
  }

  boolean isSeenBy(User user) {
    return owner == null || owner.equals(user.name());
  }
}
