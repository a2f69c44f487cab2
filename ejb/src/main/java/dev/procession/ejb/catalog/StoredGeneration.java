package dev.procession.ejb.catalog;

import dev.procession.engine.model.KpiEdits;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** One version of a process's model. Version 0 is the process without a model. */
@Entity
@Immutable
@Table(name = "generation")
public class StoredGeneration {
  @Id int id;

  @ManyToOne(optional = false)
  StoredProcess process;

  int version;
  @Nullable String model;
  Instant deployed;

  @Nullable String deployedBy;

  long built;

  /** Whether another generation of the same version has taken its place. */
  boolean replaced;

  String kpiEdits;

  /** Where a version stands. */
  public enum State {
    BUILDING,
    SHOWN,
    RETIRED
  }

  public int id() {
    return id;
  }

  public int version() {
    return version;
  }

  public State state() {
    if (Integer.valueOf(id).equals(process.shown)) {
      return State.SHOWN;
    }
    return Integer.valueOf(id).equals(process.building) ? State.BUILDING : State.RETIRED;
  }

  /** The process's edits that do not fit it. Only the newest version has met them all. */
  public UnfitEdits misfits() {
    return Integer.valueOf(id).equals(process.building == null ? process.shown : process.building)
        ? UnfitEdits.among(new KpiEdits(process.kpiEdits), new KpiEdits(kpiEdits))
        : UnfitEdits.NONE;
  }

  /** The YAML as it was deployed. A version may have only diagrams. */
  public @Nullable String model() {
    return model;
  }

  public Instant deployed() {
    return deployed;
  }

  public @Nullable String deployedBy() {
    return deployedBy;
  }

  /** How many instances were computed from the log while it was building. */
  public long built() {
    return built;
  }
}
