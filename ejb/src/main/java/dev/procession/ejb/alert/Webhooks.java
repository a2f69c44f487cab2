package dev.procession.ejb.alert;

import dev.procession.ejb.outbox.Carrier;
import dev.procession.ejb.query.RefusedChangeException;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;

/** Posts alerts as JSON. It follows no redirect, so they go only where an admin has said. */
@Singleton
class Webhooks implements Carrier {
  static final String KIND = "webhook";

  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(PATIENCE).build();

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
  public int deliver(String address, List<String> alerts) throws IOException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address))
            .timeout(PATIENCE)
            .header("Content-Type", "application/json")
            .POST(BodyPublishers.ofString("{\"alerts\": [" + String.join(", ", alerts) + "]}"))
            .build();
    try {
      HttpResponse<InputStream> answer = http.send(request, BodyHandlers.ofInputStream());
      answer.body().close();
      if (answer.statusCode() / 100 != 2) {
        throw new IOException("It answered with the status " + answer.statusCode());
      }
      return alerts.size();
    } catch (ConnectException e) {
      throw new IOException("Nothing answers at " + request.uri().getAuthority(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("The server was stopping", e);
    }
  }
}
