package dev.procession.ejb.delivery.alert;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/**
 * Sends a destination the new alerts of one process or, with none, of all that its owner may see.
 */
@Entity
@Table(name = "alert_subscription")
class StoredSubscription {
  @Id long destinationId;
  String owner;
  @Nullable String process;

  protected StoredSubscription() {}

  StoredSubscription(long destinationId, String owner, @Nullable String process) {
    this.destinationId = destinationId;
    this.owner = owner;
    this.process = process;
  }
}
