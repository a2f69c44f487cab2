package dev.procession.ejb.delivery.alert;

import static java.net.HttpURLConnection.HTTP_GATEWAY_TIMEOUT;

import dev.procession.ejb.delivery.Deliverer;
import dev.procession.ejb.delivery.Delivery;
import dev.procession.ejb.delivery.FailureReasons;
import dev.procession.ejb.delivery.UnansweredException;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import javax.net.ssl.SSLHandshakeException;

/** Posts alerts as JSON. It follows no redirect, so they go only where an admin has said. */
@Singleton
class WebhookDeliverer implements Deliverer {
  static final String KIND = "webhook";

  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();

  static void check(String address) {
    try {
      if (HttpRequest.newBuilder(new URI(address)).build().uri().getUserInfo() != null) {
        throw new RefusedChangeException(
            "Expected an address with no user or password; put a secret in its path or query");
      }
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new RefusedChangeException(
          "Expected an address that begins with http:// or https://, but found '" + address + "'");
    }
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public int capacity() {
    return 10_000;
  }

  @Override
  public Delivery begin(Sql sql, long destination) {
    return AlertDelivery.begin(sql, destination, capacity());
  }

  @Override
  public int deliver(String address, List<String> messages) throws IOException {
    int status =
        post(
            HttpRequest.newBuilder(URI.create(address))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(body(messages)))
                .build());
    if (status / 100 != 2) {
      String reason = "It answered with the status " + status;
      throw status == HTTP_GATEWAY_TIMEOUT
          ? new UnansweredException(reason, null)
          : new IOException(reason);
    }
    return messages.size();
  }

  /** Withdrawals have a key of their own, so that a reader of the alerts takes none for one. */
  private static String body(List<String> messages) {
    StringJoiner alerts = new StringJoiner(", ", "\"alerts\": [", "]");
    StringJoiner withdrawn = new StringJoiner(", ", ", \"withdrawn\": [", "]").setEmptyValue("");
    messages.forEach(each -> (AlertMessage.of(each).withdrawn() ? withdrawn : alerts).add(each));
    return "{" + alerts + withdrawn + "}";
  }

  /** Returns the status of the answer. */
  private int post(HttpRequest request) throws IOException {
    String peer = request.uri().getAuthority();
    try {
      HttpResponse<InputStream> answer = http.send(request, BodyHandlers.ofInputStream());
      answer.body().close();
      return answer.statusCode();
    } catch (ConnectException | HttpConnectTimeoutException | SSLHandshakeException e) {
      throw new IOException(FailureReasons.of(peer, e), e);
    } catch (IOException e) {
      throw new UnansweredException(FailureReasons.of(peer, e), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnansweredException("The server was stopping", e);
    }
  }
}
