package dev.procession.ear.stack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;

/** A webhook on loopback, which keeps the requests that it takes. */
public final class Hook implements AutoCloseable {
  public static final int TAKEN = 204;

  /** In place of a status: it takes the request, and hangs up with no answer. */
  public static final int SILENCE = 0;

  private final HttpServer server;
  private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private volatile IntSupplier status = () -> TAKEN;

  private Hook(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  public static Hook plain() throws IOException {
    return new Hook(HttpServer.create());
  }

  public static Hook with(SSLContext tls) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    return new Hook(server);
  }

  public String address() {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  /** Decides the answer to each request from now on. */
  public void answer(IntSupplier next) {
    status = next;
  }

  public List<JsonNode> requests() {
    return requests;
  }

  /** What it has been told, such as "alerts: A is late" or "withdrawn: A is late". */
  public List<String> heard() {
    return requests.stream()
        .flatMap(body -> Stream.concat(under("alerts", body), under("withdrawn", body)))
        .toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static Stream<String> under(String key, JsonNode body) {
    return body.path(key).findValuesAsText("message").stream().map(text -> key + ": " + text);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody().readAllBytes());
      int answer = status.getAsInt();
      if (answer == TAKEN || answer == SILENCE) {
        requests.add(body);
      }
      if (answer != SILENCE) {
        exchange.sendResponseHeaders(answer, -1);
      }
    }
  }
}
