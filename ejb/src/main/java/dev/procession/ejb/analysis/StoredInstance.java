package dev.procession.ejb.analysis;

import dev.procession.engine.model.filter.Filter;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.time.Instant;
import org.hibernate.annotations.Immutable;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** What can be asked about an instance without decoding its state. */
@Entity
@Immutable
@Table(name = "instance")
@IdClass(StoredInstance.Key.class)
public class StoredInstance {
  @Id
  @Column(name = "generation_id")
  int generation;

  // In queries, "id" would mean the whole key.
  @Id
  @Column(name = "id")
  String subject;

  String status;
  long events;

  // By default a time goes through java.sql.Timestamp, which moves days before 1582.
  @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
  @Nullable Instant started;

  @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
  @Nullable Instant ended;

  @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
  @Nullable Instant latest;

  @Column(name = "\"values\"")
  String valuesJson;

  @Column(name = "fault")
  @Nullable String faultJson;

  /** The primary key. */
  public record Key(int generation, String subject) implements Serializable {}

  public String id() {
    return subject;
  }

  /** One of {@link Filter#STATUSES}. */
  public String status() {
    return status;
  }

  /** How many events are applied. */
  public long events() {
    return events;
  }

  /** Null until an event is applied. */
  public @Nullable Instant started() {
    return started;
  }

  public @Nullable Instant ended() {
    return ended;
  }

  /** The time of its last applied event. */
  public @Nullable Instant latest() {
    return latest;
  }

  /** Metrics, counters and stopwatches by name, as a JSON object. */
  public String valuesJson() {
    return valuesJson;
  }

  /** Why it is parked, as a JSON object. */
  public @Nullable String faultJson() {
    return faultJson;
  }
}
