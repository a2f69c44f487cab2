package dev.procession.ejb.catalog;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A process, and which of its generations are shown and being built. */
@Entity
@Immutable
@Table(name = "process")
public class StoredProcess {
  @Id int id;
  String name;
  @Nullable Integer shown;
  @Nullable Integer building;

  String kpiEdits;

  public String name() {
    return name;
  }
}
