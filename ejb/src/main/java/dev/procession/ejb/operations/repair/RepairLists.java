package dev.procession.ejb.operations.repair;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists rejected messages, and the repairs that were made. Any thread may call it. */
@Dependent
public class RepairLists {
  private final Database database;

  /** A rejected message without its body, which may be large. */
  public record RejectionLine(long id, Instant received, String chain, String reason) {}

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
  RepairLists(Database database) {
    this.database = database;
  }

  /** The rejected messages that nobody has dealt with, newest first. */
  public Page<RejectionLine> rejected(Paging paging) {
    String query =
        """
        select id, received, chain, reason from StoredRejection
        where not settled and id < ?1 order by id desc
        """;
    long after = paging.afterNumber(Long.MAX_VALUE);
    return database.page(paging, query, RejectionLine.class, row -> List.of(row.id()), after);
  }

  public Optional<StoredRejection> rejected(long id) {
    return database.call(sql -> sql.find(StoredRejection.class, id));
  }

  /** The repairs, newest first. */
  public Page<Entry> repairs(Paging paging) {
    String query =
        """
        select r.id, r.made, r.madeBy, r.action, p.name, r.instance, r.eventSource, r.eventId, r.rejected
        from StoredRepair r left join r.process p
        where r.id < ?1 and (r.instance is null or p.name is not null) order by r.id desc
        """;
    long after = paging.afterNumber(Long.MAX_VALUE);
    return database.page(paging, query, Entry.class, row -> List.of(row.id()), after);
  }
}
