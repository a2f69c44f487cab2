package dev.procession.ejb.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import dev.procession.api.Event;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Rejected;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.chain.Addressee;
import dev.procession.engine.chain.Chain;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.PartialJson;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import dev.procession.engine.field.Spelling;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A rejected message in the form in which it is stored.
 *
 * @param origin the same for every delivery of it, or null where that cannot be told
 * @param form what the body stands for: {@code bytes}, {@code text}, {@code json} or {@code event}
 * @param body as much of the payload as an event may have
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Rejection(
    Rejected rejected,
    Addressee addressee,
    @Nullable String origin,
    String form,
    byte[] body,
    boolean truncated,
    String metadata) {
  private static final int LONGEST_REASON = 2000;

  static Rejection of(Chain chain, Rejected rejected) {
    Message message = rejected.message();
    // Two outbound events may share an ID, and keeping one twice is better than losing one.
    String origin = rejected.outbound() ? null : message.text(Message.ORIGIN);
    String identity =
        String.join("\0", chain.id(), rejected.plugin(), origin, message.text(Message.PART));
    Object payload = message.payload();
    String form =
        payload instanceof byte[]
            ? "bytes"
            : payload instanceof String ? "text" : payload instanceof Event ? "event" : "json";
    byte[] body =
        switch (form) {
          case "bytes" -> message.payloadAs(byte[].class);
          case "text" -> message.payloadAs(String.class).getBytes(UTF_8);
          case "event" -> CloudEvents.write(message.payloadAs(Event.class)).getBytes(UTF_8);
          default -> json(payload).getBytes(UTF_8);
        };
    boolean truncated = body.length > Limits.EVENT_BYTES;
    Map<String, Object> metadata = new TreeMap<>(message.metadata());
    metadata.remove(Message.SENT);
    return new Rejection(
        rejected,
        chain.addresseeOf(rejected),
        origin == null ? null : Hashing.murmur3_128().hashString(identity, UTF_8).toString(),
        form,
        truncated ? Arrays.copyOf(body, Limits.EVENT_BYTES) : body,
        truncated,
        metadata.entrySet().stream()
            .map(entry -> json(entry.getKey()) + ":" + json(entry.getValue()))
            .collect(joining(",", "{", "}")));
  }

  /** A plug-in's own class is kept as its text, since storing a rejection must not fail. */
  private static String json(@Nullable Object value) {
    try {
      return JsonValues.write(value);
    } catch (InvalidEventException e) {
      return JsonValues.write(String.valueOf(value));
    }
  }

  /**
   * The message that a stored form, body and metadata stand for.
   *
   * @throws InvalidEventException if the body does not have that form
   */
  public static Message message(String form, byte[] body, String metadata) {
    Object payload =
        switch (form) {
          case "bytes" -> body;
          case "text" -> CloudEvents.text(body);
          case "event" -> oneOrAll(CloudEvents.readAll(body));
          default -> JsonValues.read(CloudEvents.text(body));
        };
    if (payload == null) {
      throw new InvalidEventException("Expected a message, but found null");
    }
    return new Message(payload, metadata(metadata));
  }

  /** Like {@link #message}, but as far as the body can be read, and an event as its text. */
  public static Message partialMessage(String form, byte[] body, String metadata) {
    String text = new String(body, UTF_8);
    return new Message(form.equals("json") ? PartialJson.read(text) : text, metadata(metadata));
  }

  /** What stored metadata stands for. */
  public static Map<String, Object> metadata(String json) {
    return Maps.filterValues(JsonValues.readObject(json), Objects::nonNull);
  }

  private static Object oneOrAll(List<Event> events) {
    return events.size() == 1 ? events.get(0) : events;
  }

  static void store(Sql sql, String chain, List<Rejection> rejections, Instant now) {
    ColumnArrays<Rejection> columns = new ColumnArrays<>(rejections);
    sql.update(
        """
        WITH r AS (
          SELECT nextval(pg_get_serial_sequence('rejected', 'id')) AS id, ?::timestamptz AS received,
                 ?::text AS chain, *
          FROM unnest(?::text[], ?::text[], ?::bigint[], ?::text[], ?::text[], ?::bytea[], ?::text[],
                      ?::bigint[], ?::text[], ?::text[], ?::text[])
            AS r (origin, plugin, outbound, reason, form, body, metadata, truncated, process, source,
                  instance)),
        kept AS (
          INSERT INTO rejected (id, received, chain, origin, plugin, outbound, reason, form, body,
                                metadata, truncated, addressed)
          OVERRIDING SYSTEM VALUE
          SELECT id, received, chain, origin, plugin, outbound = 1, reason, form, body, metadata,
                 truncated = 1, true
          FROM r ON CONFLICT DO NOTHING RETURNING id)
        INSERT INTO rejected_addressee (rejected_id, process, source, instance)
        SELECT id, process, source, instance FROM r WHERE id IN (SELECT id FROM kept)
        """,
        now,
        chain,
        columns.texts(Rejection::origin),
        columns.texts(each -> Spelling.storable(each.rejected.plugin())),
        columns.numbers(each -> each.rejected.outbound() ? 1 : 0),
        columns.texts(
            each ->
                Spelling.storable(Ascii.truncate(each.rejected.reason(), LONGEST_REASON, "..."))),
        columns.texts(Rejection::form),
        columns.bytes(Rejection::body),
        columns.texts(Rejection::metadata),
        columns.numbers(each -> each.truncated ? 1 : 0),
        columns.texts(each -> each.addressee.process()),
        columns.texts(each -> each.addressee.source()),
        columns.texts(each -> each.addressee.instance()));
  }
}
