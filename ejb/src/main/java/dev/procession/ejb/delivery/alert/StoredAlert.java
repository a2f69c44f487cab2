package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.catalog.StoredProcess;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's firing or a KPI's alert, as the inbox sees it. A firing with no message is not
 * listed.
 */
@Entity
@Table(name = "alert")
class StoredAlert {
  @Id long id;

  @ManyToOne(optional = false)
  StoredProcess process;

  // By default a time goes through java.sql.Timestamp, which moves days before 1582.
  @JdbcTypeCode(SqlTypes.TIMESTAMP_WITH_TIMEZONE)
  Instant time;

  String instance;
  String trigger;
  boolean recent;
  String status;
  @Nullable String message;
  @Nullable String acknowledgedBy;
}
