package dev.procession.ejb.delivery;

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
   * A chain as it is stored.
   *
   * @param maker null once the chain is gone
   * @param ending whether it has been told to end
   * @param idle whether it has sent nothing for five seconds since then
   * @param trouble why the last delivery failed
   */
  public record Row(
      String id,
      Chain.@Nullable Maker maker,
      long revision,
      String recipe,
      boolean ending,
      boolean idle,
      List<String> channels,
      @Nullable String trouble) {}

  /**
   * Rises with every change to the chains, and when a monitor declares the application initialized.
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
   * At start, stores the file's static chains, and lets the chains that were ending try to send
   * once more.
   */
  public void storeStaticChains(Connectivity file) {
    advance();
    sql.change("update StoredChain set ending = current_instant where ending is not null");
    sql.update("UPDATE destination SET next_try = now() WHERE kind = ?", KIND);
    // A chain that stays keeps its destination, which other nodes may be writing to just now.
    sql
        .select("select id from StoredChain where maker = ?1", String.class, Chain.Maker.FILE)
        .getResultList()
        .stream()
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
        || find(id)
            .filter(other -> other.maker == Chain.Maker.MANAGER && other.ending == null)
            .isPresent()) {
      throw new IllegalArgumentException(
          "Expected an ID that no other chain has, but found '" + id + "'");
    }
    if (sql.select("from StoredChain where id <> ?1 and maker is not null", StoredChain.class, id)
            .getResultCount()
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
    StoredChain chain = find(id).orElseGet(() -> insert(id));
    if (maker != chain.maker || !recipe.equals(chain.recipe) || chain.ending != null) {
      chain.revision = revision;
      chain.maker = maker;
      chain.recipe = recipe;
      chain.ending = null;
      sql.entities().update(chain);
    }
    long destination = chain.destinationId;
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
    sql.change(
        "update StoredChain set ending = current_instant where id = ?1 and maker <> ?2 and ending is null",
        id,
        Chain.Maker.FILE);
    find(id)
        .filter(chain -> chain.ending != null)
        .map(chain -> chain.destinationId)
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
              sql.change("update StoredChain set maker = null, ending = null where id = ?1", id);
              if (waiting(id, 1) == 0) {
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
    return find(id).map(chain -> chain.revision).orElse(0L);
  }

  /** How many messages wait for a chain in the outbox, counted up to a limit. */
  public long waiting(String id, int most) {
    return sql.number(
        """
        SELECT count(*) FROM (
          SELECT FROM outbox WHERE destination_id = (SELECT destination_id FROM chain WHERE id = ?) LIMIT ?) o
        """,
        id,
        most);
  }

  /** All chains, oldest first. */
  public List<Row> rows() {
    String query =
        """
        select c.id, c.maker, c.revision, c.recipe, c.ending is not null,
          coalesce(greatest(c.ending, d.delivered) < current_instant - 5 second, false), c.channels,
          d.lastFailure
        from StoredChain c join Destination d on d.id = c.destinationId order by c.revision
        """;
    return sql.select(query, Row.class).getResultList();
  }

  /**
   * Raises the revision, which also keeps all others from changing chains until the transaction
   * ends.
   */
  private long advance() {
    return sql.number("UPDATE connectivity SET revision = revision + 1 RETURNING revision");
  }

  private Optional<StoredChain> find(String id) {
    return sql.find(StoredChain.class, id);
  }

  private StoredChain insert(String id) {
    StoredChain chain = new StoredChain(id, new Outbox(sql).add(KIND, id, 0));
    sql.entities().insert(chain);
    return chain;
  }

  private Optional<Long> destinationOf(String id) {
    return find(id).map(chain -> chain.destinationId);
  }

  private void unsubscribe(long destination) {
    sql.update("DELETE FROM chain_channel WHERE destination_id = ?", destination);
  }
}
