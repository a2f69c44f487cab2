package dev.procession.ejb.delivery;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.time.Instant;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** Somewhere that messages go, as lists show it. {@link Outbox} writes its row. */
@Entity
@Immutable
public class Destination {
  @Id long id;
  String kind;
  String address;
  int pause;
  @Nullable Instant delivered;
  @Nullable String lastFailure;

  @Formula(
      "(SELECT count(*) FROM outbox o WHERE o.destination_id = {alias}.id AND NOT o.set_aside)")
  long waiting;

  @Formula("(SELECT count(*) FROM outbox o WHERE o.destination_id = {alias}.id AND o.set_aside)")
  long setAside;
}
