package dev.procession.web.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.ejb.operations.repair.MessageRepairs.Changes;
import dev.procession.engine.chain.codec.JsonValues;
import dev.procession.engine.chain.codec.MetadataFields;
import dev.procession.engine.event.CloudEvents;
import dev.procession.web.http.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads what an operator changes of a rejected message. A form also sends the unchanged fields. */
final class MessageChanges {
  private static final String BODY = "body";

  private MessageChanges() {}

  static Changes read(byte[] json, RejectedAnswer shown) {
    if (!(JsonValues.read(CloudEvents.text(json)) instanceof Map<?, ?> fields)) {
      throw Refusal.badRequest("Expected a JSON object as the body");
    }
    Map<String, String> changes = new LinkedHashMap<>();
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      String name = String.valueOf(field.getKey());
      if (!name.equals(BODY) && !name.startsWith(MetadataFields.PREFIX)) {
        throw Refusal.badRequest(
            "Expected the key 'body' or a path such as 'metadata.time', but found '" + name + "'");
      } else if (field.getValue() instanceof Map || field.getValue() instanceof List) {
        throw Refusal.badRequest("Expected '" + name + "' to be text, but found a map or list");
      }
      String text = Objects.toString(field.getValue(), "");
      String before = name.equals(BODY) ? shown.body() : shown.fields().getOrDefault(name, "");
      if (!withLineFeeds(text).equals(withLineFeeds(before))) {
        changes.put(name, text);
      }
    }
    String body = changes.remove(BODY);
    return new Changes(body == null ? null : body.getBytes(UTF_8), changes);
  }

  /** A browser makes every line end a line feed. */
  private static String withLineFeeds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }
}
