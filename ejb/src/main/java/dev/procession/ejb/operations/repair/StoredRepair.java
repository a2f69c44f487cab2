package dev.procession.ejb.operations.repair;

import dev.procession.ejb.catalog.StoredProcess;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** What an operator did about a parked instance or a rejected message. */
@Entity
@Immutable
@Table(name = "repair")
public class StoredRepair {
  @Id long id;
  Instant made;

  String madeBy;

  String action;

  @ManyToOne @Nullable StoredProcess process;

  @Nullable String instance;

  @Nullable String eventSource;

  @Nullable String eventId;

  @Column(name = "rejected_id")
  @Nullable Long rejected;
}
