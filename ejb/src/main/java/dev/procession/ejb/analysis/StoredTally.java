package dev.procession.ejb.analysis;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.math.BigDecimal;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A count that has no time, such as that of a node, an edge or a variant. */
@Entity
@Immutable
@Table(name = "tally")
@IdClass(StoredTally.Key.class)
public class StoredTally {
  @Id
  @Column(name = "generation_id")
  int generation;

  @Id String kind;
  @Id String name;
  @Id String target;
  long count;
  long timed;
  BigDecimal seconds;
  @Nullable String detail;

  /** The primary key. */
  public record Key(int generation, String kind, String name, String target)
      implements Serializable {}
}
