package dev.procession.web.http;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.procession.engine.event.CloudEvents;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request's body that is one small JSON object. Empty text counts as missing, as in a form. */
public record JsonFields(ObjectNode json) {
  private static final int MOST_BYTES = 1 << 20;
  private static final int LONGEST_TEXT = 2000;
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  public static JsonFields of(HttpServletRequest request) throws IOException {
    try {
      if (JSON.readTree(Bodies.use(request, MOST_BYTES, "settings", CloudEvents::text))
          instanceof ObjectNode object) {
        return new JsonFields(object);
      }
    } catch (JsonProcessingException e) {
      throw Refusal.badRequest("Expected a JSON object: " + e.getOriginalMessage());
    }
    throw Refusal.badRequest("Expected a JSON object as the body");
  }

  /** Refuses any other key, so that a misspelt one is not silently ignored. */
  public JsonFields withKeys(String... keys) {
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (!List.of(keys).contains(field.getKey())) {
        throw Refusal.badRequest(
            "Expected only the keys %s, but found '%s'"
                .formatted(String.join(", ", keys), field.getKey()));
      }
    }
    return this;
  }

  public @Nullable String text(String name) {
    return json.hasNonNull(name) ? Strings.emptyToNull(scalar(name, json.get(name))) : null;
  }

  public String required(String name) {
    String text = text(name);
    if (text == null) {
      throw Refusal.badRequest("Expected '" + name + "', but found none");
    }
    return text;
  }

  public int number(String name, int otherwise) {
    String text = text(name);
    Integer number = text == null ? Integer.valueOf(otherwise) : Ints.tryParse(text);
    if (number == null) {
      throw Refusal.badRequest("Expected '" + name + "' to be a whole number, but found " + text);
    }
    return number;
  }

  public @Nullable List<String> texts(String name) {
    if (!json.hasNonNull(name)) {
      return null;
    }
    if (!json.get(name).isArray() || json.get(name).isEmpty()) {
      throw Refusal.badRequest("Expected '" + name + "' to be null or a list that is not empty");
    }
    return json.get(name).valueStream().map(item -> scalar(name, item)).toList();
  }

  private static String scalar(String name, JsonNode value) {
    String text = value.asText();
    if (!value.isValueNode()
        || text.length() > LONGEST_TEXT
        || CharMatcher.javaIsoControl().matchesAnyOf(text)) {
      throw Refusal.badRequest(
          "Expected '" + name + "' to be one line of at most 2,000 characters");
    }
    return text;
  }
}
