package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.api.chain.Message;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A message's metadata as an operator reads and changes it: text, by the mapper's paths. */
public final class MetadataFields {
  public static final String PREFIX = "metadata.";

  /** The entries of the metadata that become an event's attributes. */
  public static final List<String> ATTRIBUTES =
      List.of(
          "id",
          "source",
          "type",
          "process",
          "subject",
          "time",
          "instanceseq",
          "activity",
          "lifecycle",
          "resource",
          "stepid",
          "ends",
          "channel");

  /** Entries that only steer the chain, which an operator is not shown. */
  private static final Set<String> INTERNAL = Set.of(Message.REFUSABLE, Message.PART);

  private MetadataFields() {}

  /** The event's attributes come first, and then each value of the rest. */
  public static Map<String, String> of(Map<String, Object> metadata) {
    Map<String, String> fields = new LinkedHashMap<>();
    Map<String, Object> rest = new TreeMap<>(metadata);
    rest.keySet().removeAll(INTERNAL);
    for (String attribute : ATTRIBUTES) {
      Object value = rest.remove(attribute);
      if (value != null) {
        fields.put(PREFIX + attribute, textOf(value));
      }
    }
    addAll(PREFIX, rest, fields);
    return fields;
  }

  private static void addAll(String prefix, Map<?, ?> values, Map<String, String> fields) {
    values.forEach(
        (name, value) -> {
          if (value instanceof Map<?, ?> inner) {
            addAll(prefix + name + ".", inner, fields);
          } else if (value != null) {
            fields.put(prefix + name, textOf(value));
          }
        });
  }

  private static String textOf(Object value) {
    return value instanceof Map || value instanceof Collection
        ? JsonValues.write(value)
        : value.toString();
  }

  /**
   * The message with some of its fields set. Empty text removes a field. A field whose text is
   * unchanged keeps its value and type.
   */
  public static Message changed(Message message, Map<String, String> changes) {
    Map<String, String> present = of(message.metadata());
    Message result = message;
    for (Map.Entry<String, String> change : changes.entrySet()) {
      if (!change.getKey().startsWith(PREFIX)) {
        throw expected("a path such as metadata.time", quoted(change.getKey()));
      }
      if (!change.getValue().equals(present.getOrDefault(change.getKey(), ""))) {
        String value = change.getValue().isEmpty() ? null : change.getValue();
        result = FieldPath.of(change.getKey()).write(result, value);
      }
    }
    return result;
  }
}
