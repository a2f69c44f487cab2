package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code procession monitors}, which lists unless it is given a subcommand. */
@Command(
    name = "monitors",
    description = "Lists, inspects and deletes monitors. 'deploy' injects them.")
public final class MonitorsCommand implements Callable<Integer> {
  private static final int CONTEXTS_PER_CALL = 20;

  @Mixin private ListOptions options = new ListOptions();

  /** The monitor that a subcommand is for. */
  static final class Target {
    @Parameters(index = "0", paramLabel = "NAME")
    String name = "";

    @Mixin ServerOptions server = new ServerOptions();
    @Mixin ResultPrinter output = new ResultPrinter();

    String route() {
      return Api.route("/api/monitors/%s", name);
    }
  }

  /** A monitor's first instances, with one item for each context, and whether more follow. */
  private record FirstInstances(List<JsonNode> contexts, boolean more) {
    static FirstInstances at(Api api, String route, int limit) {
      Map<String, JsonNode> contexts = new LinkedHashMap<>();
      int remaining = limit;
      for (String cursor = ""; cursor != null; ) {
        JsonNode page = api.get(route + Api.route("&cursor=%s", cursor));
        for (JsonNode part : page.path("items")) {
          for (JsonNode instance : ((ObjectNode) part).remove("instances")) {
            if (remaining-- <= 0) {
              return new FirstInstances(List.copyOf(contexts.values()), true);
            }
            contexts
                .computeIfAbsent(part.path("context").asText(), unused -> part)
                .withArrayProperty("instances")
                .add(instance);
          }
        }
        cursor = page.path("next").textValue();
      }
      return new FirstInstances(List.copyOf(contexts.values()), false);
    }
  }

  @Override
  public Integer call() throws IOException {
    return list(options);
  }

  @Command(description = "Lists the monitors.")
  int list(@Mixin ListOptions chosen) throws IOException {
    return chosen.show(
        "/api/monitors",
        columns(
            "No monitor is injected.",
            "name",
            "state",
            "instances",
            "contexts",
            "failures",
            "file"));
  }

  @Command(description = "Lists the contexts.")
  int contexts(@Mixin ListOptions chosen) throws IOException {
    return chosen.show(
        "/api/contexts",
        columns("There is no context.", "id", "name", "instances", "queued", "due", "fault"));
  }

  @Command(description = "Shows a monitor's instances, with their variables and listeners.")
  void inspect(
      @Mixin Target target,
      @Option(
              names = "--context",
              paramLabel = "NAME",
              defaultValue = "",
              description = "Only there.")
          String context,
      @Option(
              names = "--limit",
              paramLabel = "N",
              defaultValue = "2000",
              description = "Show at most N instances. Default: 2000.")
          int limit)
      throws IOException {
    Api api = target.server.api();
    ResultPrinter output = target.output;
    JsonNode monitor = api.get(target.route());
    String route =
        target.route() + Api.route("/instances?context=%s&limit=%s", context, CONTEXTS_PER_CALL);
    FirstInstances first = FirstInstances.at(api, route, limit);
    output.result(
        Map.of("monitor", monitor, "items", first.contexts()),
        () -> {
          output.line(
              "%s is %s: %s in %s.",
              target.name,
              monitor.path("state").asText(),
              Words.count(monitor.path("instances").asLong(), "instance"),
              Words.count(monitor.path("contexts").asLong(), "context"));
          if (monitor.hasNonNull("lastFailure")) {
            output.line("Last failure: %s", monitor.path("lastFailure").asText());
          }
          first.contexts().forEach(inContext -> print(inContext, output));
        });
    if (first.more()) {
      output.note("There are more: raise --limit, or choose a context with --context.");
    }
  }

  @Command(description = "Ends all instances of a monitor.")
  void delete(@Mixin Target target) throws IOException {
    target.server.api().delete(target.route());
    target.output.result(
        Map.of("deleted", target.name), () -> target.output.line("Deleted %s.", target.name));
  }

  private static void print(JsonNode inContext, ResultPrinter output) {
    int number = 0;
    for (JsonNode instance : inContext.path("instances")) {
      output.line(
          "Context %s, instance %d of %,d",
          inContext.path("name").asText(), ++number, inContext.path("count").asLong());
      for (Map.Entry<String, JsonNode> variable : instance.path("variables").properties()) {
        output.line("  %s = %s", variable.getKey(), variable.getValue().asText());
      }
      for (Map.Entry<String, JsonNode> site : instance.path("listeners").properties()) {
        output.line("  %s at %s", Words.count(site.getValue().asLong(), "listener"), site.getKey());
      }
      instance.path("channels").forEach(channel -> output.line("  subscribed to %s", channel));
    }
  }

  private static ListTable columns(String empty, String... fields) {
    List<String> names = List.of(fields);
    return new ListTable(
        empty,
        names.stream().map(Ascii::toUpperCase).toList(),
        item -> names.stream().map(name -> item.path(name).asText("")).toList());
  }
}
