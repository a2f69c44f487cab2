package com.example;

import static java.util.Objects.requireNonNullElse;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Setup;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads reports, {@code id;time;machine;type;reason}, and writes commands, {@code
 * id;type;machine;reason}. It has no state, so any thread may call it.
 */
public final class MachineCodec extends Codec {
  public MachineCodec(Setup setup) {
    super(setup);
    setup.settings().withKeys();
  }

  /** A line that this throws on is kept as rejected, with the exception's message. */
  @Override
  protected void towardsHost(Message message, Output out) {
    String[] fields = message.payloadAs(String.class).split(";", 5);
    if (fields.length < 5 || Stream.of(fields).limit(4).anyMatch(String::isBlank)) {
      throw new IllegalArgumentException(
          "Expected id;time;machine;type;reason, but found a field missing");
    }
    out.accept(
        message
            .withPayload(Map.of("machine", fields[2], "reason", fields[4]))
            // The host knows a report that comes twice by its ID.
            .with("id", fields[0])
            .with("time", timeOf(fields[1]).toString())
            .with("subject", fields[2])
            .with("type", fields[3]));
  }

  private static Instant timeOf(String text) {
    try {
      return Instant.parse(text);
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(
          "Expected a time such as 2026-03-02T09:00:00Z, but found '" + text + "'", e);
    }
  }

  /** A command may be sent twice, and the controller can tell that by its ID. */
  @Override
  protected void towardsTransport(Message message, Output out) {
    Map<?, ?> fields = message.payloadAs(Map.class);
    if (fields.get("machine") == null) {
      throw new IllegalArgumentException("Expected a command with a machine, but found none");
    }
    out.accept(
        message.withPayload(
            Stream.of(
                    message.text("id"),
                    message.text("type"),
                    fields.get("machine"),
                    fields.get("reason"))
                .map(field -> requireNonNullElse(field, "").toString().replaceAll("[;\r\n]", " "))
                .collect(Collectors.joining(";"))));
  }
}
