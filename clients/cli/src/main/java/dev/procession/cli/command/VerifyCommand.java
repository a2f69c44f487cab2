package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.procession.cli.client.Api;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code procession verify}. */
@Command(
    name = "verify",
    description =
        "Computes all again from the event log, and names each stored result that differs.")
public final class VerifyCommand implements Callable<Integer> {
  @Option(names = "--process", paramLabel = "NAME", description = "Only this process.")
  private @Nullable String process;

  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    Api api = server.api();
    List<String> processes =
        process != null
            ? List.of(process)
            : api.list("/api/processes", Integer.MAX_VALUE).stream()
                .map(summary -> summary.path("process").asText())
                .toList();
    List<JsonNode> verdicts = processes.stream().map(name -> verify(api, name)).toList();
    output.result(
        Map.of("items", verdicts),
        () -> {
          verdicts.forEach(this::print);
          if (verdicts.isEmpty()) {
            output.line("There is no process yet.");
          }
        });
    boolean same = verdicts.stream().allMatch(verdict -> differences(verdict) == 0);
    return same ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static JsonNode verify(Api api, String name) {
    ObjectNode verdict = (ObjectNode) api.post(Api.route("/api/processes/%s/verify", name));
    return verdict.put("process", name);
  }

  private static long differences(JsonNode verdict) {
    return verdict.path("differences").size() + verdict.path("more").asLong();
  }

  private void print(JsonNode verdict) {
    long differences = differences(verdict);
    output.line(
        "%s: %s in %s with %s.",
        verdict.path("process").asText(),
        differences == 0 ? "no differences" : Words.count(differences, "difference"),
        Words.count(verdict.path("instances").asLong(), "instance"),
        Words.count(verdict.path("events").asLong(), "event"));
    verdict.path("differences").forEach(text -> output.line("  %s", text.asText()));
    if (verdict.path("more").asLong() > 0) {
      output.line("  ... and %,d more.", verdict.path("more").asLong());
    }
    if (verdict.path("busy").asLong() > 0) {
      output.line(
          "  Not compared, with events under way: %s.",
          Words.count(verdict.path("busy").asLong(), "instance"));
    }
  }
}
