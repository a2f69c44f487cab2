package dev.procession.web.openapi;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import dev.procession.ejb.store.Page;
import dev.procession.web.http.Problem;
import dev.procession.web.signin.Access;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Makes the OpenAPI document from openapi.yaml and the annotations and return types of routes. */
public final class ApiDocument {
  private static final Supplier<ObjectNode> YAML = Suppliers.memoize(ApiDocument::load);
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");

  private final ObjectNode document = YAML.get().deepCopy().without("x-parameters");
  private final AnswerSchemas schemas =
      new AnswerSchemas(document.withObject("/components/schemas"));

  private ApiDocument() {}

  /** Describes every route below {@code /api} in the classes, and any other with a summary. */
  public static ObjectNode of(Stream<Class<?>> classes) {
    ApiDocument api = new ApiDocument();
    classes
        .filter(type -> type.isAnnotationPresent(Path.class))
        .flatMap(type -> Stream.of(type.getMethods()))
        .filter(method -> !verbOf(method).isEmpty())
        .filter(route -> isInApi(route) || route.isAnnotationPresent(OpenApi.Summary.class))
        .sorted(comparing(ApiDocument::pathOf).thenComparing(ApiDocument::verbOf))
        .forEach(api::add);
    return api.document;
  }

  static boolean isInApi(Method route) {
    return pathOf(route).startsWith("/api/");
  }

  /** The query parameters and headers that a route takes, as the document describes them. */
  static List<JsonNode> parametersOf(Method route) {
    OpenApi.Takes takes = route.getAnnotation(OpenApi.Takes.class);
    return Stream.concat(
            takes == null ? Stream.empty() : Stream.of(takes.value()),
            isPaged(route) ? Stream.of("paging") : Stream.empty())
        .flatMap(ApiDocument::parameters)
        .toList();
  }

  private static Stream<JsonNode> parameters(String key) {
    JsonNode entry = YAML.get().get("x-parameters").required(key);
    return entry instanceof ObjectNode given
        ? Stream.of(parameter(key, "query").<JsonNode>setAll(given))
        : entry.valueStream().flatMap(member -> parameters(member.asText()));
  }

  private static ObjectNode parameter(String name, String in) {
    ObjectNode parameter = JsonNodeFactory.instance.objectNode().put("name", name).put("in", in);
    return parameter.set("schema", AnswerSchemas.ofType("string"));
  }

  private void add(Method route) {
    ObjectNode path = document.withObjectProperty("paths").withObjectProperty(pathOf(route));
    ArrayNode placeholders = path.putArray("parameters");
    PLACEHOLDER
        .matcher(pathOf(route))
        .results()
        .forEach(name -> placeholders.add(parameter(name.group(1), "path").put("required", true)));
    ObjectNode operation = path.putObject(verbOf(route));
    if (route.isAnnotationPresent(OpenApi.Summary.class)) {
      operation.put("summary", route.getAnnotation(OpenApi.Summary.class).value());
    }
    if (Access.isOpen(route)) {
      operation.putArray("security");
    } else {
      operation.put("x-role", String.join(" or ", Access.rolesOf(route)));
    }
    operation.putArray("parameters").addAll(parametersOf(route));
    OpenApi.Body body = route.getAnnotation(OpenApi.Body.class);
    if (body != null) {
      operation.putObject("requestBody").put("$ref", "#/components/requestBodies/" + body.value());
    }
    ObjectNode responses = operation.putObject("responses");
    addSuccess(responses, route);
    addResponse(responses, "default", "An error, as in RFC 9457.", Problem.MEDIA_TYPE)
        .set("schema", schemas.of(Problem.class));
  }

  private void addSuccess(ObjectNode responses, Method route) {
    String usual = isPaged(route) ? "One page." : "Done.";
    OpenApi.Answers answers = route.getAnnotation(OpenApi.Answers.class);
    if (route.getReturnType() == void.class) {
      responses.putObject("204").put("description", usual);
    } else if (answers == null) {
      addResponse(responses, "2XX", usual, MediaType.APPLICATION_JSON)
          .set("schema", schemas.of(route.getAnnotatedReturnType()));
    } else {
      String description = answers.description().isEmpty() ? usual : answers.description();
      ObjectNode content =
          addResponse(responses, answers.status(), description, answers.mediaType());
      if (answers.value() != void.class) {
        ObjectNode schema = schemas.of(answers.value());
        content.set("schema", answers.paged() ? AnswerSchemas.pageOf(schema) : schema);
      }
    }
  }

  /** Returns the object that holds the response's schema. */
  private static ObjectNode addResponse(
      ObjectNode responses, String status, String description, String mediaType) {
    ObjectNode response = responses.putObject(status).put("description", description);
    return response.putObject("content").putObject(mediaType);
  }

  private static boolean isPaged(Method route) {
    OpenApi.Answers answers = route.getAnnotation(OpenApi.Answers.class);
    return answers == null ? route.getReturnType() == Page.class : answers.paged();
  }

  private static String pathOf(Method route) {
    Path own = route.getAnnotation(Path.class);
    String common = route.getDeclaringClass().getAnnotation(Path.class).value();
    return "/" + common + (own == null ? "" : "/" + own.value());
  }

  /** Such as "get", or empty for a method that is no route. */
  private static String verbOf(Method method) {
    return Stream.of(method.getAnnotations())
        .flatMap(each -> Stream.ofNullable(each.annotationType().getAnnotation(HttpMethod.class)))
        .map(verb -> Ascii.toLowerCase(verb.value()))
        .findFirst()
        .orElse("");
  }

  private static ObjectNode load() {
    try (InputStream yaml = requireNonNull(ApiDocument.class.getResourceAsStream("openapi.yaml"))) {
      Object content = new Load(LoadSettings.builder().build()).loadFromInputStream(yaml);
      return new ObjectMapper().valueToTree(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
