package dev.procession.web.instance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.procession.ejb.analysis.StoredInstance;
import dev.procession.engine.field.Column;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.model.Model;
import dev.procession.web.http.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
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

  /** The whole seconds since it started, while it runs. */
  public @Nullable BigDecimal ageAt(Instant now) {
    return started != null && status.equals(Instance.Status.RUNNING.label())
        ? BigDecimal.valueOf(Duration.between(started, now).toSeconds())
        : null;
  }

  /** With what the facts have of some further columns among its values. */
  InstanceAnswer with(List<Column> columns, Map<String, String> texts) {
    Map<String, @Nullable JsonNode> all = new LinkedHashMap<>(values);
    for (Column column : columns) {
      String text = texts.get(column.name());
      if (text != null) {
        all.put(
            column.name(),
            ValueWording.isAmount(column)
                ? DecimalNode.valueOf(new BigDecimal(text))
                : TextNode.valueOf(text));
      }
    }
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
