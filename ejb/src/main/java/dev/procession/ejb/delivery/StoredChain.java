package dev.procession.ejb.delivery;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/** A chain that a monitor or a manager has made, or a static one that sends. */
@Entity
@Table(name = "chain")
public class StoredChain {
  @Id String id;
  long destinationId;

  /** The revision that made it, which tells it from an earlier chain of its ID. */
  long revision;

  @Nullable String maker;
  String recipe;
  @Nullable Instant ending;

  @Formula(
      """
      (SELECT array_agg(c.channel ORDER BY c.channel) FROM chain_channel c
       WHERE c.destination_id = {alias}.destination_id)
      """)
  String @Nullable [] channels;

  protected StoredChain() {}

  StoredChain(String id, long destinationId) {
    this.id = id;
    this.destinationId = destinationId;
    recipe = "{}";
  }
}
