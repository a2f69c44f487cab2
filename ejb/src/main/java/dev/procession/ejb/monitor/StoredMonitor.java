package dev.procession.ejb.monitor;

import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/**
 * The latest monitor of a name, until it is deleted. The commits of contexts record how it fares.
 */
@Entity
@Table(name = "monitor")
class StoredMonitor {
  @Id String name;
  String key;
  int programNumber;
  boolean ended;
  long failures;
  @Nullable String lastFailure;

  @Formula("CASE WHEN ended THEN 'ENDED' ELSE 'RUNNING' END")
  @Enumerated(EnumType.STRING)
  Monitors.@Nullable State state;

  @Formula(
      "(SELECT coalesce(sum(cast(c.instance_counts ->> {alias}.key AS bigint)), 0) FROM context c)")
  long instances;

  @Formula(
      "(SELECT count(*) FROM context c WHERE cast(c.instance_counts ->> {alias}.key AS bigint) > 0)")
  long contexts;

  protected StoredMonitor() {}

  StoredMonitor(String name, String key, int programNumber) {
    this.name = name;
    this.key = key;
    this.programNumber = programNumber;
  }
}
