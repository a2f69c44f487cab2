package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.terminal.Output;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code procession rejected}, which lists unless it is given a subcommand. */
@Command(name = "rejected", description = "Lists and repairs messages that a chain rejected.")
public final class RejectedCommand implements Callable<Integer> {
  private static final Listing LISTING =
      new Listing(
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

    void report(JsonNode answer) {
      repair.output.result(answer, () -> repair.output.line("Message %d is settled.", id));
    }
  }

  @Override
  public Integer call() throws IOException {
    return list(options);
  }

  @Command(description = "Lists the rejected messages, newest first.")
  int list(@Mixin ListOptions chosen) throws IOException {
    return chosen.show("/api/rejected", LISTING);
  }

  @Command(description = "Prints a message's body, and its reason on standard error.")
  void show(@Mixin Target target) throws IOException {
    JsonNode message = target.repair.server.api().get(target.route());
    Output output = target.repair.output;
    output.result(
        message,
        () -> {
          output.note("%s", message.path("reason").asText());
          message.path("body").asText().lines().forEach(line -> output.line("%s", line));
          if (message.path("truncated").asBoolean()) {
            output.note("Only the beginning of this message was kept.");
          }
        });
  }

  @Command(description = "Sends a message on from where it stopped, as it is.")
  void retry(@Mixin Target target) throws IOException {
    target.report(target.repair.post(target.route() + "/retry"));
  }

  @Command(description = "Gives a message up.")
  void skip(@Mixin Target target) throws IOException {
    target.report(target.repair.post(target.route() + "/skip"));
  }

  @Command(description = "Sends a message on from where it stopped, with FILE as its body.")
  void replace(@Mixin Target target, @Parameters(index = "1", paramLabel = "FILE") String file)
      throws IOException {
    target.report(target.repair.post(target.route() + "/replace", file));
  }
}
