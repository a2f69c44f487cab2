package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code procession repairs}. */
@Command(name = "repairs", description = "Lists who repaired what, newest first.")
public final class RepairsCommand implements Callable<Integer> {
  @Mixin private ListOptions options = new ListOptions();

  @Override
  public Integer call() throws IOException {
    return options.show(
        "/api/repairs",
        new ListTable(
            "Nothing has been repaired.",
            List.of("MADE", "BY", "ACTION", "WHAT"),
            repair ->
                List.of(
                    Words.time(repair.path("made")),
                    repair.path("madeBy").asText(),
                    repair.path("action").asText(),
                    subject(repair))));
  }

  private static String subject(JsonNode repair) {
    if (repair.hasNonNull("rejected")) {
      return "rejected message " + repair.path("rejected").asText();
    }
    String instance = repair.path("process").asText() + " " + repair.path("instance").asText();
    return repair.hasNonNull("eventId")
        ? instance + ", event " + repair.path("eventId").asText()
        : instance;
  }
}
