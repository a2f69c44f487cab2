package dev.procession.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.cli.client.Api;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code procession parked}, which lists unless it is given a subcommand. */
@Command(name = "parked", description = "Lists and repairs instances that an error has stopped.")
public final class ParkedCommand implements Callable<Integer> {
  private static final ListTable TABLE =
      new ListTable(
          "No instance is parked.",
          List.of("PROCESS", "INSTANCE", "EVENT", "PLACE", "REASON"),
          instance -> {
            JsonNode fault = instance.path("fault");
            return List.of(
                instance.path("process").asText(),
                instance.path("id").asText(),
                fault.path("type").asText("") + " " + fault.path("id").asText(""),
                fault.path("place").asText(""),
                fault.path("reason").asText(""));
          });

  @Mixin private Selection selection = new Selection();

  /** The flags of the list. */
  static final class Selection {
    @Option(names = "--process", paramLabel = "NAME", description = "Only this process's.")
    String process = "";

    @Mixin ListOptions list = new ListOptions();
  }

  /** The instance that a repair is for. */
  static final class Target {
    @Parameters(index = "0", paramLabel = "PROCESS")
    String process = "";

    @Parameters(index = "1", paramLabel = "INSTANCE")
    String instance = "";

    @Mixin RepairOptions repair = new RepairOptions();

    @Option(
        names = "--event",
        paramLabel = "ID",
        description = "Do nothing unless it is still parked at this event.")
    @Nullable String event;

    /** The route of an action. Fails if the instance is parked at another event than --event. */
    String route(String action) throws IOException {
      String route = Api.route("/api/processes/%s/instances/%s", process, instance);
      if (event != null) {
        String parkedAt = repair.server.api().get(route).at("/fault/id").asText(event);
        if (!parkedAt.equals(event)) {
          throw new Failure(
              "Expected %s to be parked at the event %s, but found %s. Nothing was done.",
              instance, event, parkedAt);
        }
      }
      return route + "/" + action;
    }
  }

  @Override
  public Integer call() throws IOException {
    return list(selection);
  }

  @Command(description = "Lists the parked instances.")
  int list(@Mixin Selection chosen) throws IOException {
    return chosen.list.show(Api.route("/api/parked?process=%s", chosen.process), TABLE);
  }

  @Command(description = "Computes an instance again, as it is.")
  int retry(@Mixin Target target) throws IOException {
    return exitStatus(target.repair.post(target.route("retry")));
  }

  @Command(description = "Leaves out the event that parked an instance.")
  int skip(@Mixin Target target) throws IOException {
    return exitStatus(target.repair.post(target.route("skip")));
  }

  @Command(description = "Puts the CloudEvent in FILE in the place of the one that parked it.")
  int replace(@Mixin Target target, @Parameters(index = "2", paramLabel = "FILE") String file)
      throws IOException {
    return exitStatus(target.repair.post(target.route("replace"), file));
  }

  /** A repair that leaves the instance parked has failed. */
  private static int exitStatus(JsonNode answer) {
    return answer.path("status").asText().equals("parked") ? ExitCode.SOFTWARE : ExitCode.OK;
  }
}
