package dev.procession.cli.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.procession.cli.terminal.Failure;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A process's model versions. A deployment returns the API's version once that is in force. */
public record Models(Api api, String process, Consumer<String> progress) {
  private static final Duration POLL = Duration.ofSeconds(1);

  /** Newest first. */
  public List<JsonNode> versions() {
    return api.list(Api.route("/api/processes/%s/versions", process), Integer.MAX_VALUE);
  }

  /**
   * {@code confirmation} is told what the model would remove, if anything, and throws to refuse.
   */
  public JsonNode deploy(String yaml, Consumer<String> confirmation) {
    String route = Api.route("/api/processes/%s/model", process);
    return request(
        query -> api.put(route + query, "application/yaml", BodyPublishers.ofString(yaml)),
        confirmation);
  }

  /** Deploys one of a BPMN file's processes as the diagram. */
  public JsonNode deployDiagram(String fileName, byte[] file, String bpmnProcess) {
    String route =
        Api.route(
            "/api/processes/%s/diagram?file=%s&bpmnProcess=%s", process, fileName, bpmnProcess);
    return awaitShown(api.put(route, "application/xml", BodyPublishers.ofByteArray(file)));
  }

  /** Deploys the model and the diagram of an earlier version, as {@link #deploy} does. */
  public JsonNode deployAgain(int version, Consumer<String> confirmation) {
    String route = Api.route("/api/processes/%s/versions/%s/deploy", process, version);
    return request(query -> api.post(route + query), confirmation);
  }

  private JsonNode request(Function<String, JsonNode> withQuery, Consumer<String> confirmation) {
    String query = "";
    while (true) {
      try {
        return awaitShown(withQuery.apply(query));
      } catch (Api.Refusal question) {
        String answer = question.confirmation();
        if (answer == null) {
          throw question;
        }
        confirmation.accept(Failure.describe(question));
        query = Api.route("?confirm=%s", answer);
      }
    }
  }

  private JsonNode awaitShown(JsonNode deployed) {
    int number = deployed.path("version").asInt();
    JsonNode version = deployed;
    while (version.path("state").asText().equals("building")) {
      progress.accept(
          "Version %d of %s has computed %,d of %,d instances ..."
              .formatted(
                  number,
                  process,
                  version.path("built").asLong(),
                  version.path("instances").asLong()));
      Uninterruptibles.sleepUninterruptibly(POLL);
      version =
          versions().stream()
              .filter(one -> one.path("version").asInt() == number)
              .findFirst()
              .orElseThrow(() -> new Failure("Version %d of %s is gone.", number, process));
    }
    if (!version.path("state").asText().equals("shown")) {
      throw new Failure("A later deployment took the place of version %d of %s.", number, process);
    }
    return version;
  }
}
