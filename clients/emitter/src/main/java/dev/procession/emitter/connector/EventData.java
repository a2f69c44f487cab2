package dev.procession.emitter.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code data} of one event: variables under their names, the business key, and what the
 * connector knows under {@code bpmn}. It always stays below the limit for an event.
 */
final class EventData {
  private static final String BUSINESS_KEY = "businessKey";
  private static final String BPMN = "bpmn";
  private static final int VARIABLE_BYTES = 512 << 10;
  private static final int MOST_OMITTED_NAMES = 100;

  /** Quotes, colon and comma. */
  private static final int PUNCTUATION = 4;

  /** As JSON, or empty where a value cannot be sent. */
  private final Map<String, Optional<String>> variables = new LinkedHashMap<>();

  private final ObjectNode bpmn = JsonNodeFactory.instance.objectNode();

  /** Copies the value now, since the process may go on to change it. */
  void variable(String name, @Nullable Object value) {
    variables.put(name, VariableJson.of(value));
  }

  void addVariables(EventData later) {
    variables.putAll(later.variables);
  }

  void bpmnField(String name, @Nullable String value) {
    if (value != null) {
      bpmn.put(name, AttributeNames.printable(value));
    }
  }

  void cancelled(boolean cancelled) {
    bpmn.put("cancelled", cancelled);
  }

  String toJson(@Nullable String businessKey) {
    ObjectNode data = JsonNodeFactory.instance.objectNode();
    if (businessKey != null) {
      data.put(BUSINESS_KEY, businessKey);
    }
    int bytesLeft = VARIABLE_BYTES;
    for (var variable : variables.entrySet()) {
      String name = variable.getKey();
      Optional<String> json = variable.getValue();
      int size = (name + json.orElse("")).getBytes(UTF_8).length + PUNCTUATION;
      if (json.isPresent() && size <= bytesLeft && !name.equals(BPMN) && !data.has(name)) {
        data.putRawValue(name, new RawValue(json.get()));
        bytesLeft -= size;
      } else if (bpmn.path("omitted").size() < MOST_OMITTED_NAMES) {
        bpmn.withArray("omitted").add(AttributeNames.printable(name));
      }
    }
    if (!bpmn.isEmpty()) {
      data.set(BPMN, bpmn);
    }
    return data.toString();
  }
}
