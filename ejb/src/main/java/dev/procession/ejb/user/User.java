package dev.procession.ejb.user;

import dev.procession.ejb.store.Precondition;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A person or program that may sign in. */
@Entity
@Table(name = "user_account")
public class User {
  @Id String name;
  String role;
  String @Nullable [] processes;
  @Embedded PasswordHash password;

  protected User() {}

  User(String name, String role, PasswordHash password) {
    this.name = name;
    this.role = role;
    this.password = password;
  }

  /** A stand-in with this role and no name, which is never stored. */
  public User anonymous() {
    return new User("", role, password);
  }

  public String name() {
    return name;
  }

  /** One of {@link Role#ALL}. */
  public String role() {
    return role;
  }

  /** Whether the user has a role, or one that includes it. */
  public boolean is(String wanted) {
    return Role.within(role).contains(wanted);
  }

  /** The only processes that the user may see; null for all. */
  public @Nullable List<String> processes() {
    return processes == null ? null : List.of(processes);
  }

  /** Changes with the role and the processes. */
  public String version() {

    return Precondition.versionOf(role, processes == null ? null : String.join("\n", processes));
  }

  public boolean sees(String process) {
    return processes == null || Arrays.asList(processes).contains(process);
  }
}
