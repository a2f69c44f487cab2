package dev.procession.ejb.delivery;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.chain.ChainException;
import dev.procession.engine.chain.Chains;
import dev.procession.engine.chain.Connectivity;
import dev.procession.engine.chain.Request;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.event.Limits;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The stored chains and their subscriptions, within one transaction. */
public record ChainRows(Sql sql) {
  /** The kind of their destinations, whose address is the chain's ID. */
  public static final String KIND = "chain";

  /**
   * A chain's row.
   *
   * @param maker null once the chain is gone
   * @param ending whether it has been told to end
   * @param idle whether it has sent nothing for five seconds since then
   * @param waiting its messages in the outbox
   * @param trouble why the last delivery failed
   */
  public record Row(
      String id,
      Chain.@Nullable Maker maker,
      long revision,
      String recipe,
      boolean ending,
      boolean idle,
      long waiting,
      List<String> channels,
      @Nullable String trouble) {}

  /**
   * Changes with every change to the chains, and with the word that the application is initialized.
   */
  public long revision() {
    return sql.number("SELECT revision FROM connectivity");
  }

  public boolean isInitialized() {
    return sql.number("SELECT initialized::integer FROM connectivity") == 1;
  }

  void initialize() {
    sql.update(
        "UPDATE connectivity SET initialized = true, revision = revision + 1 WHERE NOT initialized");
  }

  /**
   * Makes the subscriptions those of the file, and gives the chains that were ending their time
   * anew.
   */
  public void follow(Connectivity file) {
    advance();
    sql.update("UPDATE chain SET ending = now() WHERE ending IS NOT NULL");
    sql.update("UPDATE destination SET next_try = now() WHERE kind = ?", KIND);
    // A chain that stays keeps its destination, which other nodes may be writing to just now.
    sql.list("SELECT id FROM chain WHERE maker = 'file'", row -> row.getString(1)).stream()
        .filter(id -> !file.startChains().containsKey(id))
        .forEach(this::forget);
    file.startChains()
        .forEach(
            (id, blueprint) -> {
              if (blueprint.host().channels().isEmpty()) {
                forget(id);
              } else {
                put(id, Chain.Maker.FILE, "{}", blueprint.host().channels());
              }
            });
  }

  /** Asking again for a chain that exists changes only its channels. */
  void create(Request.Create request, Connectivity file) {
    String id = request.id();
    Limits.checkName("chain ID", id);
    Set<String> channels = new HashSet<>(request.channels());
    channels.forEach(channel -> Limits.checkName("channel", channel));
    try {
      channels.addAll(
          file.dynamicChain(request.definition(), request.substitutions()).host().channels());
    } catch (ChainException e) {
      // It is stored all the same, so that the operations page shows why it is disconnected.
    }
    advance();
    if (id.isBlank()
        || file.startChains().containsKey(id)
        || sql.number(
                "SELECT count(*) FROM chain WHERE id = ? AND maker = 'manager' AND ending IS NULL",
                id)
            > 0) {
      throw new IllegalArgumentException(
          "Expected an ID that no other chain has, but found '" + id + "'");
    }
    if (sql.number("SELECT count(*) FROM chain WHERE id <> ? AND maker IS NOT NULL", id)
        >= Chains.MOST_CHAINS) {
      throw new IllegalArgumentException(
          "The chain '" + id + "' would be over the limit of 1,000 chains");
    }
    String recipe =
        JsonValues.write(
            ImmutableMap.of(
                "definition",
                request.definition(),
                "substitutions",
                new TreeMap<>(request.substitutions())));
    put(id, Chain.Maker.MONITOR, recipe, channels);
  }

  /** Stores a chain, which takes over the messages that an earlier one of its ID has left. */
  public void put(String id, Chain.Maker maker, String recipe, Collection<String> channels) {
    long revision = advance();
    long destination = destinationOf(id).orElseGet(() -> new Outbox(sql).add(KIND, id, 0));
    sql.update(
        """
        INSERT INTO chain AS c (id, destination_id, revision, maker, recipe) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE
        SET revision = excluded.revision, maker = excluded.maker, recipe = excluded.recipe, ending = NULL
        WHERE (c.maker, c.recipe, c.ending) IS DISTINCT FROM (excluded.maker, excluded.recipe, NULL)
        """,
        id,
        destination,
        revision,
        Ascii.toLowerCase(maker.name()),
        recipe);
    unsubscribe(destination);
    sql.update(
        "INSERT INTO chain_channel SELECT DISTINCT ?, unnest(?::text[])",
        destination,
        channels.toArray(String[]::new));
    new Outbox(sql).retry(destination);
  }

  /** Tells a dynamic chain to end once it has sent what waits. */
  void end(String id) {
    Limits.checkName("chain ID", id);
    advance();
    sql.first(
            """
            UPDATE chain SET ending = coalesce(ending, now()) WHERE id = ? AND maker <> 'file'
            RETURNING destination_id
            """,
            row -> row.getLong(1),
            id)
        .ifPresent(this::unsubscribe);
  }

  /** Like {@link #forget}, unless the chain has been made anew since the row was read. */
  public void finish(Row row) {
    advance();
    if (revisionOf(row.id()) == row.revision()) {
      forget(row.id());
    }
  }

  /** Ends a chain's subscriptions. Its row goes too, unless messages wait for it. */
  public void forget(String id) {
    advance();
    destinationOf(id)
        .ifPresent(
            destination -> {
              unsubscribe(destination);
              sql.update("UPDATE chain SET maker = NULL, ending = NULL WHERE id = ?", id);
              if (sql.first(
                      "SELECT FROM outbox WHERE destination_id = ? LIMIT 1",
                      row -> true,
                      destination)
                  .isEmpty()) {
                new Outbox(sql).remove(destination);
              }
            });
  }

  /** Deletes the messages that wait for a chain. */
  public void discard(String id) {
    destinationOf(id).ifPresent(new Outbox(sql)::discard);
  }

  /** The revision that made the chain, or 0. */
  public long revisionOf(String id) {
    return sql.number("SELECT max(revision) FROM chain WHERE id = ?", id);
  }

  /**
   * All rows, oldest first.
   *
   * @param mostCounted how many of each chain's waiting messages to count at most
   */
  public List<Row> rows(int mostCounted) {
    return sql.list(
        """
        SELECT c.id, upper(maker), revision, recipe, ending IS NOT NULL,
               greatest(ending, delivered) < now() - interval '5 seconds',
               (SELECT count(*) FROM (SELECT FROM outbox WHERE destination_id = d.id LIMIT ?) o),
               coalesce(channels, '{}'), last_failure
        FROM chain c JOIN destination d ON d.id = c.destination_id LEFT JOIN (
          SELECT destination_id, array_agg(channel ORDER BY channel) AS channels FROM chain_channel GROUP BY 1
        ) s ON s.destination_id = d.id
        ORDER BY revision
        """,
        row ->
            new Row(
                row.getString(1),
                row.getString(2) == null ? null : Chain.Maker.valueOf(row.getString(2)),
                row.getLong(3),
                row.getString(4),
                row.getBoolean(5),
                row.getBoolean(6),
                row.getLong(7),
                List.of((String[]) row.getArray(8).getArray()),
                row.getString(9)),
        mostCounted);
  }

  /** Also keeps all others from changing chains until the transaction ends. */
  private long advance() {
    return sql.number("UPDATE connectivity SET revision = revision + 1 RETURNING revision");
  }

  private Optional<Long> destinationOf(String id) {
    return sql.first("SELECT destination_id FROM chain WHERE id = ?", row -> row.getLong(1), id);
  }

  private void unsubscribe(long destination) {
    sql.update("DELETE FROM chain_channel WHERE destination_id = ?", destination);
  }
}
