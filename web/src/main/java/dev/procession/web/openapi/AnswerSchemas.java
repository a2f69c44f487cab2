package dev.procession.web.openapi;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import dev.procession.ejb.store.Page;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Derives from a Java type the schema of the JSON that the API writes for it. For one thread. */
final class AnswerSchemas {
  private final ObjectNode namedSchemas;
  private final Map<String, String> schemaNameOfRecord = new HashMap<>();

  /** Takes the schemas of openapi.yaml, and completes each once its records are asked for. */
  AnswerSchemas(ObjectNode namedSchemas) {
    this.namedSchemas = namedSchemas;
    namedSchemas.forEachEntry(
        (name, schema) -> {
          schema.path("x-records").forEach(type -> schemaNameOfRecord.put(type.asText(), name));
          ((ObjectNode) schema).remove("x-records");
        });
  }

  ObjectNode of(AnnotatedType type) {
    if (!(type instanceof AnnotatedParameterizedType generic)) {
      return of((Class<?>) type.getType());
    }
    AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
    ObjectNode element = withNull(arguments[arguments.length - 1]);
    if (((ParameterizedType) type.getType()).getRawType().equals(Page.class)) {
      return pageOf(element);
    }
    return arguments.length == 1
        ? ofType("array").set("items", element)
        : ofType("object").set("additionalProperties", element);
  }

  ObjectNode of(Class<?> type) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    if (type.isRecord()) {
      String name = schemaNameOfRecord.get(type.getCanonicalName().replaceFirst("^[a-z.]+", ""));
      addProperties(name == null ? schema : namedSchemas.withObjectProperty(name), type);
      return name == null ? schema : schema.put("$ref", "#/components/schemas/" + name);
    }
    if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        schema.withArrayProperty("enum").add(Ascii.toLowerCase(((Enum<?>) constant).name()));
      }
      return schema;
    }
    return switch (type.getSimpleName()) {
      case "String" -> ofType("string");
      case "Instant" -> ofType("string").put("format", "date-time");
      case "int", "long", "Integer", "Long" -> ofType("integer");
      case "BigDecimal", "double", "Double" -> ofType("number");
      case "boolean", "Boolean" -> ofType("boolean");
      case "Map", "ObjectNode" -> ofType("object");
      case "JsonNode" -> schema;
      // Only events are passed on as JSON that is written already.
      case "RawValue" -> schema.put("$ref", "#/components/schemas/Event");
      default -> throw new IllegalArgumentException("There is no schema for " + type);
    };
  }

  static ObjectNode ofType(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  static ObjectNode pageOf(ObjectNode item) {
    ObjectNode page = ofType("object");
    page.withObject("/properties/items").put("type", "array").set("items", item);
    page.withObject("/properties/next").putArray("type").add("string").add("null");
    return page;
  }

  private void addProperties(ObjectNode schema, Class<?> type) {
    ObjectNode properties = schema.put("type", "object").withObjectProperty("properties");
    for (RecordComponent component : type.getRecordComponents()) {
      AnnotatedType value = component.getAnnotatedType();
      boolean omitsNull =
          type.isAnnotationPresent(JsonInclude.class)
              || component.getAccessor().isAnnotationPresent(JsonInclude.class);
      if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
        addProperties(schema, component.getType());
      } else {
        properties.putIfAbsent(component.getName(), omitsNull ? of(value) : withNull(value));
      }
    }
  }

  /** The schema of a type, which also allows null if the type is {@link Nullable}. */
  private ObjectNode withNull(AnnotatedType type) {
    ObjectNode schema = of(type);
    if (type.isAnnotationPresent(Nullable.class)) {
      JsonNode plain = schema.get("type");
      if (plain != null) {
        schema.putArray("type").add(plain).add("null");
      } else if (schema.get("enum") instanceof ArrayNode constants) {
        constants.addNull();
      }
    }
    return schema;
  }
}
