package dev.procession.ejb.delivery;

import dev.procession.engine.chain.Chain;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/** A chain that a monitor or a manager has made, or a static one that sends. */
@Entity
@Table(name = "chain")
class StoredChain {
  @Id String id;
  long destinationId;

  /** The revision that made it, which tells it from an earlier chain of its ID. */
  long revision;

  @ColumnTransformer(read = "upper(maker)", write = "lower(?)")
  @Enumerated(EnumType.STRING)
  Chain.@Nullable Maker maker;

  String recipe;
  @Nullable Instant ending;

  @Formula(
      """
      (SELECT coalesce(array_agg(c.channel ORDER BY c.channel), '{}') FROM chain_channel c
       WHERE c.destination_id = {alias}.destination_id)
      """)
  List<String> channels = List.of();

  protected StoredChain() {}

  StoredChain(String id, long destinationId) {
    this.id = id;
    this.destinationId = destinationId;
    recipe = "{}";
  }
}
