package dev.procession.engine.chain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import dev.procession.engine.chain.codec.Excerpt;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Takes the requests that the server's routes hand it and, with a {@code url}, sends each outbound
 * message as a request. It follows no redirect, so messages go only where the file says.
 */
public final class HttpTransport extends Transport {
  static final String METADATA = "http";

  /** The statuses that blame the message itself. After any other failure it is sent again. */
  private static final Set<Integer> REFUSALS = Set.of(400, 409, 413, 415, 422);

  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .connectTimeout(Duration.ofSeconds(10))
          .build();

  private final boolean refuses;
  private final String method;
  private final HttpRequest.@Nullable Builder outbound;
  private final Set<CompletableFuture<?>> underWay = ConcurrentHashMap.newKeySet();
  private volatile boolean ended;

  public HttpTransport(Setup setup) {
    super(setup);
    Settings settings =
        setup.settings().withKeys("refuse", "url", "method", "headers", "timeoutSeconds");
    refuses = settings.flag("refuse", false);
    method = Ascii.toUpperCase(settings.text("method", "POST"));
    outbound =
        settings.has("url") ? outbound(settings).method(method, BodyPublishers.noBody()) : null;
  }

  /** No message here quotes the address or a header's value, which may hold a secret. */
  private static HttpRequest.Builder outbound(Settings settings) {
    HttpRequest.Builder request;
    try {
      request = HttpRequest.newBuilder(new URI(settings.text("url").strip()));
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new ChainException(
          "Expected 'url' to be an address that begins with http:// or https://");
    }
    if (request.build().uri().getUserInfo() != null) {
      throw new ChainException("Expected 'url' without a user; set Authorization under 'headers'");
    }
    Settings headers = settings.section("headers");
    for (String name : headers.values().keySet()) {
      try {
        request.header(name, headers.text(name));
      } catch (IllegalArgumentException e) {
        throw new ChainException(
            "Expected a header that a request may set, but found '" + name + "'");
      }
    }
    return request.timeout(Duration.ofSeconds(settings.number("timeoutSeconds", 30)));
  }

  /**
   * Sends a request's body to the host.
   *
   * @param headers by their names in lower case
   */
  public CompletableFuture<Receipt> receive(
      byte[] body, Map<String, String> headers, Map<String, String> query) {
    Map<String, Object> metadata = new HashMap<>();
    metadata.put(
        METADATA, Map.of("headers", withoutSecrets(headers), "query", withoutSecrets(query)));
    metadata.put(Message.REFUSABLE, refuses);
    metadata.put(Message.CONTENT_TYPE, headers.get("content-type"));
    metadata.put(Message.ORIGIN, headers.get("idempotency-key"));
    metadata.values().removeIf(Objects::isNull);
    return hostSide().sendBatchTowardsHost(List.of(new Message(body, metadata)));
  }

  /** A rejected message is stored with its metadata. The attributes of an event are no secret. */
  private static Map<String, String> withoutSecrets(Map<String, String> values) {
    return Map.copyOf(
        Maps.filterKeys(values, name -> name.startsWith("ce-") || !Excerpt.isSecret(name)));
  }

  @Override
  protected void deliver(Message message) throws IOException, InterruptedException {
    if (outbound == null) {
      throw new IOException(
          "Expected a 'url' to send to in the settings of httpTransport, but found none");
    }
    byte[] body =
        message.payload() instanceof String text
            ? text.getBytes(UTF_8)
            : message.payloadAs(byte[].class);
    HttpRequest.Builder request = outbound.copy().method(method, BodyPublishers.ofByteArray(body));
    String type = message.text(Message.CONTENT_TYPE);
    if (type != null && outbound.build().headers().firstValue("Content-Type").isEmpty()) {
      request.header("Content-Type", type);
    }
    int status = statusOf(request.build());
    if (status / 100 != 2) {
      String reason = "The peer answered with the status " + status;
      if (REFUSALS.contains(status)) {
        throw new IllegalArgumentException(reason);
      }
      throw new IOException(reason);
    }
  }

  @SuppressWarnings("CollectionUndefinedEquality") // Futures compare by identity.
  private int statusOf(HttpRequest request) throws IOException, InterruptedException {
    CompletableFuture<HttpResponse<Void>> answer =
        HTTP.sendAsync(request, BodyHandlers.discarding());
    underWay.add(answer);
    try {
      if (ended) {
        throw new CancellationException();
      }
      // The request's own timeout ends with the answer's headers.
      return answer
          .get(request.timeout().orElseThrow().toMillis(), TimeUnit.MILLISECONDS)
          .statusCode();
    } catch (ExecutionException | TimeoutException | CancellationException e) {
      throw new IOException("No answer from " + request.uri().getAuthority(), e);
    } finally {
      underWay.remove(answer);
      answer.cancel(true);
    }
  }

  @Override
  public void shutdown() {
    ended = true;
    underWay.forEach(answer -> answer.cancel(true));
  }
}
