package dev.procession.web.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** The API's OpenAPI document, which also decides the query parameters that a route takes. */
public final class ApiDocument {
  private static final Supplier<Map<?, ?>> CONTENT = Suppliers.memoize(ApiDocument::load);
  private static final Supplier<JsonNode> TREE =
      Suppliers.memoize(() -> new ObjectMapper().valueToTree(content()));

  /**
   * A query parameter.
   *
   * @param type that of its schema. An {@code array} may be repeated, and an {@code object} stands
   *     for parameters of any name.
   */
  record Parameter(String name, String type) {}

  private ApiDocument() {}

  public static Map<?, ?> content() {
    return CONTENT.get();
  }

  /** Takes a route's path with its placeholders, such as {@code /api/users/{name}}. */
  static List<Parameter> queryOf(String method, String path) {
    JsonNode document = TREE.get();
    return document
        .path("paths")
        .path(path)
        .path(Ascii.toLowerCase(method))
        .path("parameters")
        .valueStream()
        .map(each -> each.has("$ref") ? document.at(each.get("$ref").asText().substring(1)) : each)
        .filter(each -> each.path("in").asText().equals("query"))
        .map(each -> new Parameter(each.path("name").asText(), each.at("/schema/type").asText()))
        .toList();
  }

  private static Map<?, ?> load() {
    try (InputStream yaml = requireNonNull(ApiDocument.class.getResourceAsStream("openapi.yaml"))) {
      return (Map<?, ?>) new Load(LoadSettings.builder().build()).loadFromInputStream(yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
