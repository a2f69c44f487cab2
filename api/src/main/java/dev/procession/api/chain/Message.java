package dev.procession.api.chain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What travels along a chain. Neither its payload nor its metadata may be changed once it is sent.
 *
 * @param payload bytes, text, a {@code Map} or {@code List} of plain values, or an {@link
 *     dev.procession.api.Event}. A message without a payload passes unchanged through every codec
 *     that does not override the {@code sendBatch} methods.
 * @param metadata plain values and maps of them. If the payload is a map, the host takes the
 *     event's attributes, such as {@code type} and {@code subject}, from the entries of those
 *     names.
 */
public record Message(@Nullable Object payload, Map<String, Object> metadata) {
  /** Text that identifies the peer's message: the same each time the peer delivers that message. */
  public static final String ORIGIN = "origin";

  /** Text that tells apart the messages into which a codec split one. See {@link #part}. */
  public static final String PART = "part";

  /** The instance ID for any event in the message that states no ID itself. */
  public static final String GROUP = "group";

  /** The {@code Instant} at which the peer sent the message. */
  public static final String SENT = "sent";

  /** The payload's media type, perhaps with a charset. */
  public static final String CONTENT_TYPE = "contentType";

  /**
   * {@code true} if the sender can be told of an error. The host then refuses an invalid batch
   * instead of keeping the message as rejected.
   */
  public static final String REFUSABLE = "refusable";

  /** The {@link Rejected} that a message without a payload carries to the host. */
  public static final String REJECTED = "rejected";

  public Message {
    metadata = Map.copyOf(metadata);
  }

  public static Message of(Object payload) {
    return new Message(payload, Map.of());
  }

  public Message withPayload(@Nullable Object other) {
    return new Message(other, metadata);
  }

  /** The message with one entry of its metadata set, or removed by null. */
  public Message with(String key, @Nullable Object value) {
    Map<String, Object> changed = new HashMap<>(metadata);
    changed.compute(key, (unused, old) -> value);
    return new Message(payload, changed);
  }

  /** One of several messages that are made of this one, counted from 0. */
  public Message part(long index, Object piece) {
    String above = text(PART);
    return withPayload(piece).with(PART, above == null ? "" + index : above + "." + index);
  }

  public boolean isRefusable() {
    return Boolean.TRUE.equals(metadata.get(REFUSABLE));
  }

  /** An entry of the metadata as text, or null. */
  public @Nullable String text(String key) {
    Object value = metadata.get(key);
    return value == null ? null : value.toString();
  }

  /**
   * The payload as the class that a plug-in needs.
   *
   * @throws IllegalArgumentException if the payload is of another class
   */
  public <T> T payloadAs(Class<T> kind) {
    if (!kind.isInstance(payload)) {
      throw new IllegalArgumentException(
          "Expected %s as the payload, but found %s; check the order of the chain's codecs"
              .formatted(describe(kind), payload == null ? "none" : describe(payload.getClass())));
    }
    return kind.cast(payload);
  }

  private static String describe(Class<?> kind) {
    if (Map.class.isAssignableFrom(kind)) {
      return "a map";
    } else if (List.class.isAssignableFrom(kind)) {
      return "a list";
    }
    return kind == byte[].class ? "bytes" : kind == String.class ? "text" : kind.getSimpleName();
  }
}
