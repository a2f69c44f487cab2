package dev.procession.ejb.operations.removal;

import dev.procession.ejb.catalog.ProcessDirectory;
import dev.procession.ejb.operations.repair.Addressees;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.Addressee;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.lang.System.Logger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rejected messages that remain after an erasure or a deletion, but contain the removed ID or
 * name. Only a person can tell whether they should go. Any thread may call it.
 */
@Dependent
public class Mentions {
  private static final Logger LOG = System.getLogger(Mentions.class.getName());

  private final Database database;
  private final ProcessDirectory directory;
  private final Addressees addressees;

  /** One such message, with the process and the instance that it is about where those are known. */
  public record Mention(
      long id,
      Instant received,
      String chain,
      String reason,
      boolean settled,
      @Nullable String process,
      @Nullable String instance) {}

  @Inject
  Mentions(Database database, ProcessDirectory directory, Addressees addressees) {
    this.database = database;
    this.directory = directory;
    this.addressees = addressees;
  }

  /** Settled or not, and oldest first. */
  public Page<Mention> of(String name, Paging paging) {
    long after = paging.afterNumber(0);
    Map<String, String> claims = directory.claims();
    addressees.catchUp();
    List<Mention> mentions =
        database.call(
            sql ->
                read(
                    sql,
                    new RejectedMessages(sql).mentioning(name, after, paging.limit() + 1),
                    claims));
    return paging.cut(mentions, mention -> List.of(mention.id()));
  }

  private static List<Mention> read(Sql sql, List<Long> ids, Map<String, String> claims) {
    return sql.list(
        """
        SELECT DISTINCT ON (id) id, received, chain, reason, settled, process, source, instance
        FROM rejected LEFT JOIN rejected_addressee ON rejected_id = id
        WHERE id = ANY (?) ORDER BY id, instance
        """,
        row -> {
          Addressee whom = new Addressee(row.getString(6), row.getString(7), row.getString(8));
          return new Mention(
              row.getLong(1),
              Sql.time(row, 2),
              row.getString(3),
              row.getString(4),
              row.getBoolean(5),
              whom.processUnder(claims),
              whom.instance());
        },
        (Object) ids.toArray(Long[]::new));
  }

  /** Erases any rejected messages with their repairs, and returns how many were still there. */
  public int erase(List<Long> ids, String user) {
    int erased = database.call(sql -> new RejectedMessages(sql).delete(ids));
    LOG.log(Logger.Level.INFO, "%s erased %d rejected messages".formatted(user, erased));
    return erased;
  }
}
