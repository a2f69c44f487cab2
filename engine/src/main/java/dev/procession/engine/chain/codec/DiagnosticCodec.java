package dev.procession.engine.chain.codec;

import static dev.procession.engine.event.RejectionReasons.expected;
import static java.lang.System.Logger.Level.INFO;

import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Settings;
import dev.procession.api.chain.Setup;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Logs every message that passes, and changes nothing. */
public final class DiagnosticCodec extends Codec {
  private static final int MAX_LENGTH = 1_000_000;

  private final String tag;
  private final int length;

  public DiagnosticCodec(Setup setup) {
    super(setup);
    Settings settings = setup.settings().withKeys("tag", "length");
    tag = settings.has("tag") ? "[" + settings.text("tag") + "] " : "";
    long wanted = settings.number("length", 1_000);
    if (wanted < 1 || wanted > MAX_LENGTH) {
      throw expected("'length' to be from 1 to 1,000,000", Long.toString(wanted));
    }
    length = (int) wanted;
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages) {
    messages.forEach(message -> show("host", message));
    return hostSide().sendBatchTowardsHost(messages);
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsTransport(List<Message> messages) {
    messages.forEach(message -> show("transport", message));
    return transportSide().sendBatchTowardsTransport(messages);
  }

  private void show(String side, Message message) {
    String metadata = Excerpt.of(new TreeMap<>(message.metadata()), length);
    String payload =
        message.payload() == null ? "no payload" : Excerpt.of(message.payload(), length);
    log(INFO, "%sTowards the %s: %s / %s".formatted(tag, side, metadata, payload), null);
  }
}
