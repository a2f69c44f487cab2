package dev.procession.ejb.user;

import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What is kept of a secret that stands for a user: an API token, or a session if it expires. */
@Entity
@Table(name = "token")
public class Token {
  @Id
  @GeneratedValue(strategy = GenerationType.IDENTITY)
  long id;

  String userName;

  String name;
  String hash;
  Instant created;
  @Nullable Instant expires;

  protected Token() {}

  Token(String userName, String name, String hash, Instant created, @Nullable Instant expires) {
    this.userName = userName;
    this.name = name;
    this.hash = hash;
    this.created = created.truncatedTo(ChronoUnit.MILLIS);
    this.expires = expires;
  }

  public long id() {
    return id;
  }

  /** What its owner calls it. */
  public String name() {
    return name;
  }

  public Instant created() {
    return created;
  }
}
