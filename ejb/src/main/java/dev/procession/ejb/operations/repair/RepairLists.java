package dev.procession.ejb.operations.repair;

import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists rejected messages, and the repairs that were made. Any thread may call it. */
@Dependent
public class RepairLists {
  private final EntityManager entities;

  /** A rejected message without its body, which may be large. */
  public record Rejection(long id, Instant received, String chain, String reason) {}

  /** One repair: of an instance's event, or else of a rejected message. */
  public record Entry(
      long id,
      Instant made,
      String madeBy,
      String action,
      @Nullable String process,
      @Nullable String instance,
      @Nullable String eventSource,
      @Nullable String eventId,
      @Nullable Long rejected) {}

  @Inject
  RepairLists(EntityManager entities) {
    this.entities = entities;
  }

  /** The rejected messages that nobody has dealt with, newest first. */
  public Page<Rejection> rejected(Paging paging) {
    return paging.fetch(
        entities
            .createQuery(
                """
                select new dev.procession.ejb.operations.repair.RepairLists$Rejection(id, received, chain, reason)
                from StoredRejection
                where not settled and id < :after
                order by id desc
                """,
                Rejection.class)
            .setParameter("after", paging.afterNumber(Long.MAX_VALUE)),
        rejection -> List.of(rejection.id()));
  }

  public Optional<StoredRejection> rejected(long id) {
    return Optional.ofNullable(entities.find(StoredRejection.class, id));
  }

  /** The repairs, newest first. */
  public Page<Entry> repairs(Paging paging) {
    return paging.fetch(
        entities
            .createQuery(
                """
                select new dev.procession.ejb.operations.repair.RepairLists$Entry(r.id, r.made, r.madeBy, r.action,
                  p.name, r.instance, r.eventSource, r.eventId, r.rejected)
                from StoredRepair r left join r.process p
                where r.id < :after and (r.instance is null or p.name is not null)
                order by r.id desc
                """,
                Entry.class)
            .setParameter("after", paging.afterNumber(Long.MAX_VALUE)),
        entry -> List.of(entry.id()));
  }
}
