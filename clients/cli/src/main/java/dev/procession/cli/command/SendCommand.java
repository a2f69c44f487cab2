package dev.procession.cli.command;

import dev.procession.api.Event;
import dev.procession.cli.client.EventSender;
import dev.procession.cli.client.ServerOptions;
import dev.procession.cli.terminal.ResultPrinter;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code procession send}. */
@Command(
    name = "send",
    description = {
      "Sends CloudEvents, one a line, over JMS.",
      "A line that is no valid event is named and left out, and the exit status is then 1."
    })
public final class SendCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The events, or - for standard input.")
  private String file = "-";

  @Mixin private ServerOptions server = new ServerOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  /** What {@code --json} prints. */
  public record Sent(long sent, long badLines) {}

  @Override
  public Integer call() throws IOException {
    Sent result;
    try (InputStream in = new InputFile(file).open();
        EventSender sender = new EventSender(server.broker())) {
      result = send(new ByteLines(in, Limits.MESSAGE_BYTES), sender);
    }
    output.result(
        result,
        () -> {
          output.line("Sent %s.", Words.count(result.sent(), "event"));
          if (result.badLines() > 0) {
            output.line(
                "Left out %s; expected one CloudEvent a line.",
                Words.count(result.badLines(), "line"));
          }
        });
    return result.badLines() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private Sent send(ByteLines lines, EventSender sender) throws IOException {
    long number = 0;
    BadLines bad = new BadLines(file, output);
    for (byte[] line; (line = lines.next(sender::commit)) != null; ) {
      number++;
      try {
        events(CloudEvents.text(line)).forEach(sender::send);
      } catch (InvalidEventException e) {
        bad.add(number, e);
      }
    }
    sender.commit();
    return new Sent(sender.committed(), bad.count());
  }

  private static List<Event> events(String line) {
    List<Event> events = ByteLines.eventsIn(line);
    if (!events.stream().allMatch(SendCommand::isAddressed)) {
      throw new InvalidEventException("Expected an instance ID in 'subject' or 'partitionkey'");
    }
    return events;
  }

  private static boolean isAddressed(Event event) {
    return event.channel() != null
        || CloudEvents.instanceOf(event) != null
        || DefinitionEvent.is(event);
  }
}
