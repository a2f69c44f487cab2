package dev.procession.ejb.operations.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.ejb.intake.Rejection;
import dev.procession.ejb.store.Precondition;
import dev.procession.engine.chain.codec.MetadataFields;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.Map;
import org.hibernate.annotations.Immutable;

/** A message, or one part of it, that could not go on along its chain. */
@Entity
@Immutable
@Table(name = "rejected")
public class StoredRejection {
  @Id long id;
  Instant received;
  String chain;
  String plugin;
  boolean outbound;
  String reason;
  String form;
  byte[] body;
  String metadata;
  boolean truncated;
  boolean settled;

  public long id() {
    return id;
  }

  public Instant received() {
    return received;
  }

  public String chain() {
    return chain;
  }

  /** The member of the chain that it stopped at. */
  public String plugin() {
    return plugin;
  }

  public boolean outbound() {
    return outbound;
  }

  public String reason() {
    return reason;
  }

  /** The body as text. Bytes that are not UTF-8 read as the replacement character. */
  public String body() {
    return new String(body, UTF_8);
  }

  /** Its metadata by path, such as {@code metadata.time}. */
  public Map<String, String> metadataFields() {
    return MetadataFields.of(Rejection.metadata(metadata));
  }

  /** Whether its body is to be an event's data, and its metadata that event's attributes. */
  public boolean isMapped() {
    return form.equals("json") && !outbound;
  }

  /** Nothing else of it ever changes. */
  public static String versionOf(long id, boolean settled) {
    return Precondition.versionOf(id, settled);
  }

  /** Whether only the beginning of the body was kept. */
  public boolean truncated() {
    return truncated;
  }

  /** Whether an operator has dealt with it. */
  public boolean settled() {
    return settled;
  }
}
