package dev.procession.ejb.operations.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.procession.api.chain.Rejected;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.intake.Rejection;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.Addressee;
import dev.procession.engine.chain.Chain;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the addressees of the rejected messages that were stored without one. That needs the
 * message's chain. While the chain does not run, the addressee is taken from the message alone, and
 * found again once the chain is back. Any thread may call it.
 */
@Dependent
public class Addressees {
  private static final int MESSAGES_A_TRANSACTION = 500;

  private final Database database;
  private final ChainOperations chains;

  @Inject
  Addressees(Database database, ChainOperations chains) {
    this.database = database;
    this.chains = chains;
  }

  /** Returns once every message has an addressee. Where all do, that is one look at an index. */
  public void catchUp() {
    Map<String, Chain> running =
        Maps.uniqueIndex(chains.all().stream().filter(Chain::isStarted).toList(), Chain::id);
    for (boolean more = true; more; ) {
      more = database.call(sql -> addressSome(sql, running));
    }
  }

  /** Returns whether there were any. */
  private static boolean addressSome(Sql sql, Map<String, Chain> running) {
    String[] names = running.keySet().toArray(String[]::new);
    Long[] ids =
        sql.list(
                """
                SELECT id FROM rejected
                WHERE addressed IS NOT TRUE
                  AND (addressed IS NULL OR (addressed = false AND chain = ANY (?::text[])))
                ORDER BY id + 0 LIMIT ? FOR NO KEY UPDATE
                """,
                row -> row.getLong(1),
                names,
                MESSAGES_A_TRANSACTION)
            .toArray(Long[]::new);
    if (ids.length == 0) {
      return false;
    }
    List<Map.Entry<Long, Addressee>> found = new ArrayList<>();
    sql.stream(
        """
        SELECT r.id, chain, plugin, outbound, form, body, metadata, replacement
        FROM rejected r LEFT JOIN repair ON rejected_id = r.id WHERE r.id = ANY (?)
        """,
        row -> {
          Chain chain = running.get(row.getString("chain"));
          String replacement = row.getString("replacement");
          found.add(addressee(row, row.getBytes("body"), chain));
          if (replacement != null) {
            found.add(addressee(row, replacement.getBytes(UTF_8), chain));
          }
        },
        (Object) ids);
    sql.update("DELETE FROM rejected_addressee WHERE rejected_id = ANY (?)", (Object) ids);
    add(sql, found);
    sql.update(
        "UPDATE rejected SET addressed = (chain = ANY (?::text[])) WHERE id = ANY (?)", names, ids);
    return true;
  }

  private static Map.Entry<Long, Addressee> addressee(
      ResultSet row, byte[] body, @Nullable Chain chain) throws SQLException {
    Rejected rejected =
        new Rejected(
            Rejection.partialMessage(row.getString("form"), body, row.getString("metadata")),
            "",
            row.getString("plugin"),
            row.getBoolean("outbound"));
    return Map.entry(
        row.getLong("id"), chain == null ? Addressee.of(rejected) : chain.addresseeOf(rejected));
  }

  /** Takes each addressee with the ID of its message. */
  static void add(Sql sql, List<Map.Entry<Long, Addressee>> addressees) {
    ColumnArrays<Map.Entry<Long, Addressee>> columns = new ColumnArrays<>(addressees);
    sql.update(
        """
        INSERT INTO rejected_addressee (rejected_id, process, source, instance)
        SELECT * FROM unnest(?::bigint[], ?::text[], ?::text[], ?::text[])
        """,
        columns.numbers(Map.Entry::getKey),
        columns.texts(each -> each.getValue().process()),
        columns.texts(each -> each.getValue().source()),
        columns.texts(each -> each.getValue().instance()));
  }
}
