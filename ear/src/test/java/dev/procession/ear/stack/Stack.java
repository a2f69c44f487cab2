package dev.procession.ear.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.bench.rig.Producer;
import dev.procession.bench.rig.Rig;
import dev.procession.cli.Procession;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Endpoint;
import dev.procession.cli.server.ServerSettings;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A real server with its broker and database, and the ways in which users reach it. */
public final class Stack implements AutoCloseable {
  private final Rig rig;
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** Numbers their locks, since the trigger of an earlier stall stays in the database. */
  private int stalls;

  /** What a command printed, and its exit status. */
  public record Ran(int status, String out, String err) {
    /** Its standard output, provided that it succeeded. */
    public String done() {
      assertThat(status).as("%s%s", out, err).isZero();
      return out;
    }
  }

  public Stack(UnaryOperator<ServerSettings> settings) {
    try {
      rig = new Rig(settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Rig rig() {
    return rig;
  }

  public Api api() {
    return rig.api();
  }

  /** Runs a {@code procession} command against this server, inside this JVM. */
  public Ran run(Object... arguments) {
    List<String> all = new ArrayList<>();
    List.of(arguments).forEach(argument -> all.add(argument.toString()));
    all.add("--url=" + rig.server().api().address());
    all.add("--broker=" + rig.server().broker().address());
    all.add("--password=" + rig.server().api().password());
    return runAlone(all.toArray());
  }

  /** Runs a {@code procession} command that needs no server, inside this JVM. */
  public static Ran runAlone(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Procession.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(List.of(arguments).stream().map(Object::toString).toArray(String[]::new));
    return new Ran(status, out.toString(), err.toString());
  }

  public Producer producer() {
    return new Producer(rig.server().broker(), Producer.EVENTS);
  }

  /** Sends each as a text message, and waits until all are applied. */
  public void send(Object... messages) {
    try (Producer producer = producer()) {
      List.of(messages).forEach(message -> producer.send(message.toString(), null));
      producer.commit();
    }
    rig.awaitApplied();
  }

  /** Sends each only once the one before it is applied, so that no batch can sort them. */
  public void sendOneByOne(Object... messages) {
    List.of(messages).forEach(this::send);
  }

  public JsonNode instance(String process, String id) {
    return api().get(Api.route("/api/processes/%s/instances/%s", process, id));
  }

  /** A KPI's answer. Its name may be followed by a query. */
  public JsonNode kpi(String process, String name) {
    return api().get(Api.route("/api/processes/%s/kpis/", process) + name);
  }

  /** One of the counts in the server's status. */
  public long count(String name) {
    return api().get("/api/status").path(name).asLong();
  }

  /**
   * Makes the server wait wherever it writes such a row, until the result is closed.
   *
   * @param write such as {@code INSERT ON event}
   * @param condition SQL over {@code NEW}
   */
  public Connection stall(String write, String condition) throws SQLException {
    rig.execute(
        """
        CREATE OR REPLACE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(TG_ARGV[0]::integer, 7); RETURN NULL; END';
        CREATE OR REPLACE TRIGGER stall AFTER %s FOR EACH ROW WHEN (%s) EXECUTE FUNCTION stall(%d)
        """
            .formatted(write, condition, ++stalls));
    Connection connection = rig.connect();
    Rig.number(connection, "SELECT 1 FROM pg_advisory_lock(" + stalls + ", 7)");
    return connection;
  }

  /** The server's log so far. */
  public String log() {
    try {
      return Files.readString(rig.folder().resolve("logs/server.log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A request with no sign-in. */
  public HttpRequest.Builder anonymous(String route) {
    return HttpRequest.newBuilder(rig.server().api().address().resolve(route));
  }

  /** A request of {@code admin}. */
  public HttpRequest.Builder request(String route) {
    return anonymous(route).header("Authorization", basic("admin", rig.server().api().password()));
  }

  public HttpResponse<String> post(String route, Object body) {
    return call(request(route).POST(BodyPublishers.ofString(body.toString())));
  }

  /** Makes or changes a user, and returns how they reach the API. No processes means all. */
  public Endpoint user(String name, String role, String... processes) {
    Endpoint api = new Endpoint(rig.server().api().address(), name, name + "-password");
    Map<String, Object> user = new HashMap<>(Map.of("role", role));
    user.put("password", api.password());
    user.put("processes", processes.length == 0 ? null : processes);
    api().put("/api/users/" + name, "application/json", json(user));
    return api;
  }

  public static HttpRequest.BodyPublisher json(Object value) {
    return BodyPublishers.ofString(new ObjectMapper().valueToTree(value).toString());
  }

  public HttpResponse<String> call(HttpRequest.Builder request) {
    return http.sendAsync(request.build(), BodyHandlers.ofString()).join();
  }

  public static String basic(String user, String password) {
    byte[] pair = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
    return "Basic " + Base64.getEncoder().encodeToString(pair);
  }

  /** Keeps the server's log in {@code ear/target}, since its folder goes. */
  @Override
  public void close() {
    try (rig) {
      Path kept = Rig.inCheckout("ear/target/" + rig.folder().getFileName() + ".log");
      Files.writeString(kept, log());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
