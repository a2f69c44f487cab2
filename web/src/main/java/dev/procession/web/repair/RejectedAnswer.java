package dev.procession.web.repair;

import dev.procession.ejb.operations.repair.RepairLists;
import dev.procession.ejb.operations.repair.StoredRejection;
import dev.procession.web.http.Refusal;
import java.time.Instant;
import java.util.Map;

/**
 * A rejected message with its body, as the API shows it.
 *
 * @param fields its metadata as text, by paths such as {@code metadata.time}
 */
public record RejectedAnswer(
    long id,
    Instant received,
    String chain,
    String plugin,
    boolean outbound,
    String reason,
    String body,
    Map<String, String> fields,
    boolean truncated,
    boolean settled) {

  static StoredRejection find(RepairLists lists, long id) {
    return lists
        .rejected(id)
        .orElseThrow(() -> Refusal.notFound("There is no rejected message " + id));
  }

  static RejectedAnswer of(StoredRejection stored) {
    return new RejectedAnswer(
        stored.id(),
        stored.received(),
        stored.chain(),
        stored.plugin(),
        stored.outbound(),
        stored.reason(),
        stored.body(),
        stored.metadataFields(),
        stored.truncated(),
        stored.settled());
  }

  public String version() {
    return StoredRejection.versionOf(id, settled);
  }
}
