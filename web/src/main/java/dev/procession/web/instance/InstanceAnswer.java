package dev.procession.web.instance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.procession.ejb.analysis.StoredInstance;
import dev.procession.engine.field.Column;
import dev.procession.engine.model.Model;
import dev.procession.web.http.Json;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An instance, as the API shows it.
 *
 * @param latest the time of its last applied event
 * @param events how many are applied
 * @param values in the model's order
 * @param fault why it is parked
 */
public record InstanceAnswer(
    String process,
    String id,
    String status,
    @Nullable Instant started,
    @Nullable Instant ended,
    @Nullable Instant latest,
    long events,
    Map<String, @Nullable JsonNode> values,
    @Nullable JsonNode fault) {

  /** With the texts of some fields among its values. */
  InstanceAnswer with(Map<String, String> fields) {
    Map<String, @Nullable JsonNode> all = new LinkedHashMap<>(values);
    fields.forEach((name, text) -> all.put(name, TextNode.valueOf(text)));
    return new InstanceAnswer(process, id, status, started, ended, latest, events, all, fault);
  }

  public static InstanceAnswer of(Model model, StoredInstance stored) {
    JsonNode unordered = Json.read(stored.valuesJson());
    Map<String, @Nullable JsonNode> values = new LinkedHashMap<>();
    for (Column column : model.columns()) {
      values.put(column.name(), unordered.get(column.name()));
    }
    String fault = stored.faultJson();
    return new InstanceAnswer(
        model.process(),
        stored.id(),
        stored.status(),
        stored.started(),
        stored.ended(),
        stored.latest(),
        stored.events(),
        values,
        fault == null ? null : Json.read(fault));
  }
}
