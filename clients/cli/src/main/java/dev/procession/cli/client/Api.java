package dev.procession.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Throwables;
import com.google.common.net.PercentEscaper;
import dev.procession.cli.terminal.Failure;
import dev.procession.engine.address.PathSegments;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** A server's HTTP API. Whatever is not a success is thrown as a {@link Failure}. */
public final class Api {
  private static final PercentEscaper ESCAPER = new PercentEscaper("-_", false);
  private static final Pattern PLACEHOLDER = Pattern.compile("/?%s");
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final Endpoint endpoint;
  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  public Api(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /** Fills each {@code %s} of a route, in its path or query, with an escaped value. */
  public static String route(String template, Object... values) {
    Iterator<Object> next = Arrays.asList(values).iterator();
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(
            place ->
                place.group().startsWith("/")
                    ? "/" + PathSegments.escape(next.next().toString())
                    : ESCAPER.escape(next.next().toString()));
  }

  public JsonNode get(String route) {
    return json(request(route));
  }

  /** Like {@link #get}, but a missing node where there is no such thing. */
  public JsonNode find(String route) {
    try {
      return get(route);
    } catch (Refusal refusal) {
      if (refusal.status() != HttpURLConnection.HTTP_NOT_FOUND) {
        throw refusal;
      }
      return JSON.missingNode();
    }
  }

  /** The items of a list, through all its pages, up to a limit. */
  public List<JsonNode> list(String route, int limit) {
    List<JsonNode> items = new ArrayList<>();
    JsonNode page = get(route);
    page.path("items").forEach(items::add);
    while (page.hasNonNull("next") && items.size() < limit) {
      String cursor = route("cursor=%s", page.path("next").asText());
      page = get(route + (route.contains("?") ? "&" : "?") + cursor);
      page.path("items").forEach(items::add);
    }
    return items.subList(0, Math.min(limit, items.size()));
  }

  public JsonNode post(String route) {
    return json(request(route).POST(BodyPublishers.noBody()));
  }

  public JsonNode post(String route, String contentType, BodyPublisher body) {
    return json(request(route).header("Content-Type", contentType).POST(body));
  }

  public JsonNode put(String route, String contentType, BodyPublisher body) {
    return json(request(route).header("Content-Type", contentType).PUT(body));
  }

  public JsonNode delete(String route) {
    return json(request(route).DELETE());
  }

  /** The body of a GET as it arrives, for the caller to close. */
  public InputStream download(String route) {
    return send(request(route));
  }

  /** The whole address of a route or a page. */
  public URI address(String route) {
    return URI.create(endpoint.address().toString().replaceFirst("/$", "") + route);
  }

  private HttpRequest.Builder request(String route) {
    byte[] credentials = (endpoint.user() + ":" + endpoint.password()).getBytes(UTF_8);
    return HttpRequest.newBuilder(address(route))
        .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(credentials));
  }

  private JsonNode json(HttpRequest.Builder request) {
    try (InputStream body = send(request.header("Accept", "application/json, */*"))) {
      return JSON.readTree(body);
    } catch (JsonProcessingException e) {
      throw new Failure(e, "Expected JSON from %s. Is it a Procession server?", endpoint.address());
    } catch (IOException e) {
      throw callFailed(e);
    }
  }

  private InputStream send(HttpRequest.Builder request) {
    try {
      HttpResponse<InputStream> response = http.send(request.build(), BodyHandlers.ofInputStream());
      if (response.statusCode() / 100 != 2) {
        throw refusal(response);
      }
      return response.body();
    } catch (ConnectException e) {
      throw new Failure(e, "No server answers at %s.", endpoint.address());
    } catch (SSLHandshakeException e) {
      throw new Failure(
          e,
          "Expected a trusted certificate for that name at %s. See --tls-trust. (%s)",
          endpoint.address(),
          Failure.describe(Throwables.getRootCause(e)));
    } catch (IOException e) {
      throw callFailed(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Failure(e, "Interrupted while waiting for %s.", endpoint.address());
    }
  }

  private Refusal refusal(HttpResponse<InputStream> response) throws IOException {
    int status = response.statusCode();
    try (InputStream body = response.body()) {
      if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
        return new Refusal(status, "The server refused the password of " + endpoint + ".", null);
      }
      String answer = response.uri() + " answered with status " + status + ".";
      if (!response.headers().firstValue("Content-Type").orElse("").contains("json")) {
        return new Refusal(status, answer, null);
      }
      JsonNode problem = JSON.readTree(body);
      String detail = problem.path("detail").asText(problem.path("title").asText(answer));
      return new Refusal(status, detail, problem.path("confirm").asText(null));
    }
  }

  private Failure callFailed(IOException e) {
    return new Failure(e, "The call to %s failed: %s", endpoint.address(), Failure.describe(e));
  }

  /** The server answered, and not with success. The message is its problem's detail. */
  public static class Refusal extends Failure {
    private static final long serialVersionUID = 1L;
    private final int status;
    private final @Nullable String confirmation;

    Refusal(int status, String detail, @Nullable String confirmation) {
      super("%s", detail);
      this.status = status;
      this.confirmation = confirmation;
    }

    public int status() {
      return status;
    }

    /**
     * Set where the request would remove something, which the message names, and nothing was
     * changed: the value of {@code confirm} with which it goes through.
     */
    public @Nullable String confirmation() {
      return confirmation;
    }
  }
}
