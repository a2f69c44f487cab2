package dev.procession.emitter;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.procession.api.Event;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes an event as a CloudEvent. It refuses what is over the server's limits, since over JMS the
 * server has no way to tell the sender.
 */
final class EventJson {
  private static final int EVENT_BYTES = 1 << 20;
  private static final int NAME_BYTES = 512;

  /** The server allows 64 levels, and the event itself is the first. */
  private static final int DATA_NESTING = 63;

  private static final JsonFactory DATA =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(DATA_NESTING).build())
          .build();

  private EventJson() {}

  static byte[] write(Event event) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    event.extensions().forEach(json::putPOJO);
    json.put("specversion", "1.0");
    putRequired(json, "id", event.id());
    putRequired(json, "source", event.source());
    putRequired(json, "type", event.type());
    put(json, "process", event.process());
    put(json, "subject", event.subject());
    put(json, "time", Objects.toString(event.time(), null));
    put(json, "activity", event.activity());
    put(json, "lifecycle", event.lifecycle());
    put(json, "resource", event.resource());
    put(json, "stepid", event.stepId());
    put(json, "channel", event.channel());
    if (event.instanceSeq() != null) {
      json.put("instanceseq", event.instanceSeq());
    }
    if (event.ends()) {
      json.put("ends", true);
    }
    if (json.path("subject").asText().isEmpty()
        && !json.has("partitionkey")
        && !json.has("channel")
        && !(event.type().equals("ProcessDeployed") && json.has("definition"))) {
      throw new IllegalArgumentException(
          "Expected an instance ID in 'subject' or 'partitionkey', but found none");
    }
    if (event.data() != null) {
      checkData(event.data());
      json.putRawValue("data", new RawValue(event.data()));
    }
    byte[] bytes = json.toString().getBytes(UTF_8);
    if (bytes.length > EVENT_BYTES) {
      throw new IllegalArgumentException("The event is over the limit of 1 MiB for an event");
    }
    return bytes;
  }

  private static void putRequired(ObjectNode json, String attribute, @Nullable String name) {
    if (name == null || name.isEmpty()) {
      throw new IllegalArgumentException(
          "Expected the attribute '" + attribute + "', but found none");
    }
    put(json, attribute, name);
  }

  private static void put(ObjectNode json, String attribute, @Nullable String name) {
    if (name == null) {
      return;
    }
    if (name.getBytes(UTF_8).length > NAME_BYTES) {
      throw new IllegalArgumentException(
          "'" + attribute + "' is over the limit of 512 bytes for an ID or name");
    }
    if (name.chars().anyMatch(Character::isISOControl)) {
      throw new IllegalArgumentException(
          "Expected '" + attribute + "' to be printable text, but found a control character");
    }
    json.put(attribute, name);
  }

  /** Data that is not one JSON value would spoil every other event of its batch. */
  private static void checkData(String data) {
    try (JsonParser parser = DATA.createParser(data)) {
      boolean present = parser.nextToken() != null;
      if (!present || parser.skipChildren().nextToken() != null) {
        throw new IllegalArgumentException(
            "Expected 'data' to be one JSON value, but found " + (present ? "more" : "none"));
      }
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "Expected 'data' to be JSON within the limits, but found: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
