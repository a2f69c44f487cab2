package dev.procession.cli.command;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.Models;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.bpmn.ProcessChoice;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code procession deploy}. */
@Command(
    name = "deploy",
    description =
        "Deploys models and diagrams, injects monitors, and waits until they are in force.")
public final class DeployCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A model (.yaml), a diagram (.bpmn) or monitors (.mon).")
  private List<String> files = List.of();

  @Mixin private DiagramOptions diagramOptions = new DiagramOptions();
  @Mixin private RemovalOptions removal = new RemovalOptions();
  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  /**
   * A model version that has come into force.
   *
   * @param fault why the first of the parked instances is parked
   * @param diagram its uploaded diagram, as the API has it
   * @param misfits the edited KPIs that this version leaves out
   * @param warning the fault and the misfits, in words
   */
  public record Deployed(
      String process,
      int version,
      @Nullable JsonNode diagram,
      long instances,
      long parked,
      @Nullable JsonNode fault,
      List<String> misfits,
      @Nullable String warning) {
    static Deployed of(String process, JsonNode version) {
      return new Deployed(
          process,
          version.path("version").asInt(),
          version.get("diagram"),
          version.path("instances").asLong(),
          version.path("parked").asLong(),
          version.get("fault"),
          version.path("misfits").valueStream().map(JsonNode::asText).toList(),
          version.path("warning").textValue());
    }

    void print(ResultPrinter output) {
      output.line(
          "Version %d of %s is in force, over %s.",
          version, process, Words.count(instances, "instance"));
      if (diagram != null && diagram.isObject()) {
        output.line("Its diagram is %s.", diagramWords(diagram));
        if (!diagram.path("others").isEmpty()) {
          output.line(
              "The file also has %s. Choose with --bpmn-process.",
              diagram.path("others").valueStream().map(Deployed::words).collect(joining(", ")));
        }
      }
      if (warning != null) {
        output.line("Warning: %s", warning);
      }
    }

    static String diagramWords(JsonNode diagram) {
      String file = diagram.path("file").asText();
      return diagram.path("others").isEmpty()
          ? file
          : words(diagram.path("bpmnProcess")) + " in " + file;
    }

    private static String words(JsonNode process) {
      return ProcessChoice.words(process.path("id").asText(), process.path("name").asText());
    }
  }

  @Override
  public Integer call() throws IOException {
    // All are read first, so that a mistake in a model deploys nothing. Monitors are checked by the
    // server, since they may use the types of its models and of earlier injections.
    List<ModelFile> models = new ArrayList<>();
    List<DiagramFile> diagrams = new ArrayList<>();
    Map<String, String> monitors = new LinkedHashMap<>();
    for (String file : files) {
      if (new InputFile(file).holdsMonitors()) {
        monitors.put(file, new InputFile(file).source());
      } else if (new InputFile(file).holdsDiagram()) {
        diagrams.add(DiagramFile.read(file));
      } else {
        models.add(ModelFile.read(file));
      }
    }
    List<DiagramOptions.Assigned> assigned =
        diagramOptions.assign(
            diagrams, models.stream().map(each -> each.model().process()).toList());
    Api api = server.api();
    List<Deployed> deployed = new ArrayList<>();
    List<JsonNode> injected = new ArrayList<>();
    try {
      for (ModelFile file : models) {
        String process = file.model().process();
        JsonNode version =
            new Models(api, process, output.notes())
                .deploy(file.yaml(), removal.confirmation(process, output));
        deployed.add(Deployed.of(process, version));
      }
      for (DiagramOptions.Assigned each : assigned) {
        JsonNode version =
            new Models(api, each.process(), output.notes())
                .deployDiagram(
                    each.diagram().title(), each.file().bytes(), each.diagram().process().id());
        // It has the model that was deployed a moment ago, so one line tells of both.
        deployed.removeIf(earlier -> earlier.process().equals(each.process()));
        deployed.add(Deployed.of(each.process(), version));
      }
      monitors.forEach((file, text) -> injected.add(inject(api, file, text)));
    } finally {
      output.result(
          Map.of("items", Stream.concat(deployed.stream(), injected.stream()).toList()),
          () -> {
            deployed.forEach(one -> one.print(output));
            injected.forEach(this::print);
          });
    }
    boolean started = injected.stream().allMatch(one -> one.path("failures").isEmpty());
    return started ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static JsonNode inject(Api api, String file, String text) {
    String route = Api.route("/api/monitors?file=%s", Path.of(file).getFileName());
    return api.post(route, "text/plain; charset=UTF-8", BodyPublishers.ofString(text));
  }

  private void print(JsonNode injected) {
    injected.path("remarks").forEach(remark -> output.note("%s", remark.asText()));
    if (injected.hasNonNull("warning")) {
      output.note("%s", injected.path("warning").asText());
    }
    if (!injected.path("failures").isEmpty()) {
      return;
    }
    List<String> names = injected.path("monitors").valueStream().map(JsonNode::asText).toList();
    output.line(
        "%s %s: %s.",
        injected.path("file").asText(),
        injected.path("unchanged").asBoolean() ? "is in force already" : "is injected",
        names.isEmpty() ? "event types only" : String.join(", ", names));
  }
}
