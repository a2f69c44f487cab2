package dev.procession.cli.command;

import static dev.procession.engine.chain.codec.MetadataFields.PREFIX;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code procession rejected}, which lists unless it is given a subcommand. */
@Command(name = "rejected", description = "Lists and repairs messages that a chain rejected.")
public final class RejectedCommand implements Callable<Integer> {
  private static final ListTable TABLE =
      new ListTable(
          "No rejected message is waiting.",
          List.of("ID", "RECEIVED", "CHAIN", "REASON"),
          message ->
              List.of(
                  message.path("id").asText(),
                  Words.time(message.path("received")),
                  message.path("chain").asText(),
                  message.path("reason").asText()));

  @Mixin private ListOptions options = new ListOptions();

  /** The message that a subcommand is for. */
  static final class Target {
    @Parameters(index = "0", paramLabel = "ID")
    long id;

    @Mixin RepairOptions repair = new RepairOptions();

    String route() {
      return "/api/rejected/" + id;
    }
  }

  @Override
  public Integer call() throws IOException {
    return list(options);
  }

  @Command(description = "Lists the rejected messages, newest first.")
  int list(@Mixin ListOptions chosen) throws IOException {
    return chosen.show("/api/rejected", TABLE);
  }

  @Command(description = "Prints a message's body, and its reason and metadata on standard error.")
  void show(@Mixin Target target) throws IOException {
    JsonNode message = target.repair.server.api().get(target.route());
    ResultPrinter output = target.repair.output;
    output.result(
        message,
        () -> {
          output.note("%s", message.path("reason").asText());
          message
              .path("fields")
              .properties()
              .forEach(field -> output.note("%s: %s", field.getKey(), field.getValue().asText()));
          message.path("body").asText().lines().forEach(line -> output.line("%s", line));
          if (message.path("truncated").asBoolean()) {
            output.note("Only the beginning of this message was kept.");
          }
        });
  }

  @Command(description = "Sends a message on from where it stopped, as it is.")
  void retry(@Mixin Target target) throws IOException {
    target.repair.post(target.route() + "/retry");
  }

  @Command(description = "Gives a message up.")
  void skip(@Mixin Target target) throws IOException {
    target.repair.post(target.route() + "/skip");
  }

  @Command(description = "Sends a message on with FILE as its body, or with other metadata.")
  void replace(
      @Mixin Target target,
      @Parameters(index = "1", arity = "0..1", paramLabel = "FILE") @Nullable String file,
      @Option(
              names = "--set",
              paramLabel = "NAME=VALUE",
              description = "Set a field of its metadata, such as time. No value removes it.")
          @Nullable Map<String, String> metadata)
      throws IOException {
    RepairOptions repair = target.repair;
    if (metadata != null) {
      Map<String, String> changes = new LinkedHashMap<>();
      metadata.forEach(
          (name, value) -> changes.put(name.startsWith(PREFIX) ? name : PREFIX + name, value));
      if (file != null) {
        changes.put("body", RepairOptions.textOf(file));
      }
      repair.post(target.route() + "/mend", changes);
    } else if (file != null) {
      repair.post(target.route() + "/replace", file);
    } else {
      throw new Failure("Expected a FILE with the new body, or --set, but found neither.");
    }
  }

  @Command(description = "Erases messages for good, settled or not, with their repairs.")
  void erase(
      @Parameters(arity = "1..*", paramLabel = "ID") List<Long> ids, @Mixin RepairOptions repair)
      throws IOException {
    repair.post("/api/rejected/erase", Map.of("ids", ids));
  }
}
