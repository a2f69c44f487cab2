package dev.procession.api.chain;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes one batch through a codec. The output is sent on in pieces, to bound its memory. */
final class CodecBatch implements Output {
  private static final int MAX_HELD = 10_000;

  private final Codec codec;
  private final boolean outbound;
  private List<Message> held = new ArrayList<>();

  /** The notices of rejected outbound messages, which go back to the host. */
  private final List<Message> outboundRejections = new ArrayList<>();

  private CompletableFuture<Receipt> receipt = completedFuture(Receipt.EMPTY);

  /** Where in {@link #held} the output for the current input message begins. */
  private int outputStart;

  /** The {@link Message#PART} of the current input message. */
  private @Nullable String part;

  /** How many outputs of the current input message have kept its part. */
  private int outputsWithSamePart;

  private boolean logged;

  CodecBatch(Codec codec, boolean outbound) {
    this.codec = codec;
    this.outbound = outbound;
  }

  CompletableFuture<Receipt> send(List<Message> messages) {
    for (int i = 0; i < messages.size() && !receipt.isCompletedExceptionally(); i++) {
      outputStart = held.size();
      part = messages.get(i).text(Message.PART);
      outputsWithSamePart = 0;
      transform(messages.get(i));
    }
    flush();
    if (!outboundRejections.isEmpty() && !receipt.isCompletedExceptionally()) {
      join(codec.hostSide().sendBatchTowardsHost(outboundRejections));
    }
    return receipt;
  }

  private void transform(Message message) {
    try {
      if (message.payload() == null) {
        accept(message);
      } else if (outbound) {
        codec.towardsTransport(message, this);
      } else {
        codec.towardsHost(message, this);
      }
    } catch (Throwable e) {
      held.subList(outputStart, held.size()).clear();
      reject(new Rejected(message, e, codec.setup().name(), outbound));
      if (!logged && !message.isRefusable()) {
        logged = true;
        codec.log(
            WARNING,
            "A message is rejected: " + Rejected.reasonOf(e),
            e instanceof IllegalArgumentException ? null : e);
      }
    }
  }

  @Override
  public void accept(Message message) {
    hold(numbered(message));
  }

  /** Outputs that shared an origin and a part would be taken for duplicates of each other. */
  private Message numbered(Message output) {
    return Objects.equals(output.text(Message.PART), part) && outputsWithSamePart++ > 0
        ? output.with(Message.PART, Objects.toString(part, "") + "+" + outputsWithSamePart)
        : output;
  }

  private void hold(Message message) {
    if (held.size() == MAX_HELD) {
      flush();
    }
    held.add(message);
  }

  @Override
  public void reject(Message message, String reason) {
    reject(new Rejected(numbered(message), reason, codec.setup().name(), outbound));
  }

  private void reject(Rejected rejected) {
    if (outbound) {
      outboundRejections.add(rejected.notice());
    } else {
      hold(rejected.notice());
    }
  }

  /** After one piece has failed, later pieces are dropped, so that none overtakes it. */
  @Override
  public void flush() {
    List<Message> batch = held;
    held = new ArrayList<>();
    outputStart = 0;
    if (!batch.isEmpty() && !receipt.isCompletedExceptionally()) {
      join(
          outbound
              ? codec.transportSide().sendBatchTowardsTransport(batch)
              : codec.hostSide().sendBatchTowardsHost(batch));
    }
  }

  private void join(CompletableFuture<Receipt> next) {
    receipt = receipt.thenCombine(next, Receipt::plus);
  }
}
