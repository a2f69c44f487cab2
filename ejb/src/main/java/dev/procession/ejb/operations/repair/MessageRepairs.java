package dev.procession.ejb.operations.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.ejb.intake.ChainOperations;
import dev.procession.ejb.intake.Rejection;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.chain.codec.MetadataFields;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.field.Spelling;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * What operators do about rejected messages. Each act is recorded with its user. One that does not
 * apply gives a {@link RefusedRepairException}, and a message that is no better an {@link
 * InvalidEventException}. Any thread may call it.
 */
@Dependent
public class MessageRepairs {
  /**
   * A repair holds one database connection while its chain takes another, so only a few may run at
   * once.
   */
  private static final Semaphore SENDERS = new Semaphore(4, true);

  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  private final Database database;
  private final ChainOperations chains;
  private final Addressees addressees;

  /**
   * What an operator changes of a message.
   *
   * @param body null to keep its own
   * @param metadata as {@link MetadataFields#changed} takes it
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Changes(byte @Nullable [] body, Map<String, String> metadata) {
    public static final Changes NONE = new Changes(null, Map.of());
  }

  /** A message that nobody has settled yet. */
  private static final class Open {
    final String chain;
    final String form;
    final byte[] body;
    final String metadata;
    final boolean truncated;
    final String reason;
    final String plugin;
    final boolean outbound;

    Open(ResultSet row) throws SQLException {
      chain = row.getString("chain");
      form = row.getString("form");
      body = row.getBytes("body");
      metadata = row.getString("metadata");
      truncated = row.getBoolean("truncated");
      reason = row.getString("reason");
      plugin = row.getString("plugin");
      outbound = row.getBoolean("outbound");
    }

    Rejected with(Message message) {
      return new Rejected(message, reason, plugin, outbound);
    }

    /** A map must be read just as a mended one is, so that the two can be compared. */
    Message asStored() {
      try {
        return Rejection.message(form, body, metadata);
      } catch (InvalidEventException unreadable) {
        return Rejection.partialMessage(form, body, metadata);
      }
    }
  }

  @Inject
  MessageRepairs(Database database, ChainOperations chains, Addressees addressees) {
    this.database = database;
    this.chains = chains;
    this.addressees = addressees;
  }

  /** Gives a message up. */
  public void skip(long id, Precondition precondition, String user) {
    database.run(
        sql -> {
          lock(sql, id, precondition);
          settle(sql, id, "skip", null, user);
        });
  }

  /**
   * Sends a message on from where it stopped, and returns how many events or outbound messages came
   * of it. It stays locked meanwhile, so of two operators only one sends it. If the server dies
   * before it is settled, sending it once more gives only duplicates.
   */
  public long sendOn(long id, Changes changes, Precondition precondition, String user) {
    // Catching up later would take away the addressee of the mended message.
    addressees.catchUp();
    if (!Uninterruptibles.tryAcquireUninterruptibly(SENDERS, TIMEOUT)) {
      throw new UnavailableException("The server is busy with other repairs; try again", null);
    }
    try {
      return database.call(sql -> sendOn(sql, id, lock(sql, id, precondition), changes, user));
    } finally {
      SENDERS.release();
    }
  }

  private long sendOn(Sql sql, long id, Open open, Changes changes, String user) {
    byte[] body = changes.body();
    if (body == null && open.truncated) {
      throw new RefusedRepairException(
          "Only the beginning of the message " + id + " was kept, so it needs a new body", false);
    }
    Chain chain = chains.ofRejected(open.chain);
    sql.allowLongPauses();
    try {
      Message written =
          Rejection.message(open.form, body == null ? open.body : body, open.metadata);
      Message mended = MetadataFields.changed(written, changes.metadata());
      Message remapped = chain.remap(open.with(open.asStored()), mended);
      long taken =
          remapped == null
              ? 0
              : ChainOperations.await(chain.sendAgain(open.with(remapped))).taken();
      boolean changed = body != null || !mended.metadata().equals(written.metadata());
      settle(sql, id, changed ? "replace" : "retry", body, user);
      Rejected sent = open.with(remapped == null ? mended : remapped);
      Addressees.add(sql, List.of(Map.entry(id, chain.addresseeOf(sent))));
      return taken;
    } catch (InvalidEventException e) {
      throw e.isTooLarge()
          ? e
          : new InvalidEventException("Message " + id + " is rejected again: " + e.reason());
    }
  }

  private static void settle(Sql sql, long id, String action, byte @Nullable [] body, String user) {
    sql.update("UPDATE rejected SET settled = true WHERE id = ?", id);
    sql.update(
        "INSERT INTO repair (made_by, action, rejected_id, replacement) VALUES (?, ?, ?, ?)",
        user,
        action,
        id,
        body == null ? null : Spelling.storable(new String(body, UTF_8)));
  }

  private static Open lock(Sql sql, long id, Precondition precondition) {
    Open open =
        sql.first(
                "SELECT * FROM rejected WHERE id = ? FOR NO KEY UPDATE",
                row -> {
                  if (row.getBoolean("settled")) {
                    throw new RefusedRepairException(
                        "The message " + id + " is already settled, so nothing was done", false);
                  }
                  return new Open(row);
                },
                id)
            .orElseThrow(
                () -> new RefusedRepairException("There is no rejected message " + id, true));
    precondition.check(StoredRejection.versionOf(id, false), "The message " + id);
    return open;
  }
}
