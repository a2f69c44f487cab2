package dev.procession.ear.recorder;

import static java.util.Objects.requireNonNull;

import dev.procession.api.Event;
import dev.procession.api.chain.Codec;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Setup;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Fails on the messages that ask for it, and turns text into an event of the instance {@code A}.
 */
public final class RecordingCodec extends Codec {
  public RecordingCodec(Setup setup) {
    super(setup);
    CallLog.step(setup, "new");
  }

  @Override
  public void start() {
    requireNonNull(hostSide());
    requireNonNull(transportSide());
    CallLog.step(setup(), "start");
  }

  @Override
  public void hostReady() {
    CallLog.step(setup(), "hostReady");
  }

  @Override
  public void shutdown() {
    CallLog.step(setup(), "shutdown");
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages) {
    for (Message message : messages) {
      if (message.payload() == null && message.text("note") != null) {
        CallLog.add(setup(), "saw the note " + message.text("note"));
      } else if ("BadBatch".equals(message.payload())) {
        throw new IllegalStateException("a bad batch");
      }
    }
    return super.sendBatchTowardsHost(messages);
  }

  @Override
  protected void towardsHost(Message message, Output out) {
    if ("BadMessage".equals(message.payload())) {
      throw new IllegalStateException("a bad message");
    } else if (message.payload() instanceof String type) {
      out.accept(message.withPayload(Event.of(setup().chain(), type, type).subject("A").build()));
    } else {
      out.accept(message);
    }
  }

  @Override
  protected void towardsTransport(Message message, Output out) {
    if (message.payload().toString().contains("unwritable")) {
      throw new IllegalStateException("an unwritable message");
    }
    out.accept(message);
  }
}
