package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.event.Limits;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Map;
import picocli.CommandLine.Mixin;

/** A mixin for a command that repairs a parked instance or a rejected message. */
final class RepairOptions {
  @Mixin ServerOptions server = new ServerOptions();
  @Mixin ResultPrinter output = new ResultPrinter();

  /** Each {@code post} prints the server's answer, and returns it. */
  JsonNode post(String route) throws IOException {
    return printed(server.api().post(route));
  }

  /** Posts the events in a file. */
  JsonNode post(String route, String file) throws IOException {
    return post(route, BodyPublishers.ofString(textOf(file)));
  }

  /** Posts a JSON object. */
  JsonNode post(String route, Map<String, ?> fields) throws IOException {
    return post(route, BodyPublishers.ofString(new ObjectMapper().writeValueAsString(fields)));
  }

  private JsonNode post(String route, BodyPublisher json) throws IOException {
    return printed(server.api().post(route, "application/json", json));
  }

  static String textOf(String file) throws IOException {
    return new InputFile(file).text(Limits.MESSAGE_BYTES);
  }

  private JsonNode printed(JsonNode answer) {
    output.result(answer, () -> output.line("%s", answer.path("result").asText()));
    return answer;
  }
}
