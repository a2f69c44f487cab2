package dev.procession.api.chain;

import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One batch on its way through a codec, sent on in parts so that its size bounds no memory. */
final class Passage implements Output {
  private static final int MOST_HELD = 10_000;

  private final Codec codec;
  private final boolean outbound;
  private List<Message> held = new ArrayList<>();

  /** The notices of outbound rejections, which go the other way. */
  private final List<Message> returning = new ArrayList<>();

  private CompletableFuture<Receipt> receipt = completedFuture(Receipt.EMPTY);

  /** Where in {@link #held} the output for the message in hand begins. */
  private int mark;

  /** The part of the message in hand, and how many of its outputs have named no other. */
  private @Nullable String part;

  private int unnumbered;
  private boolean logged;

  Passage(Codec codec, boolean outbound) {
    this.codec = codec;
    this.outbound = outbound;
  }

  CompletableFuture<Receipt> carry(List<Message> messages) {
    for (int i = 0; i < messages.size() && !receipt.isCompletedExceptionally(); i++) {
      mark = held.size();
      part = messages.get(i).text(Message.PART);
      unnumbered = 0;
      transform(messages.get(i));
    }
    flush();
    if (!returning.isEmpty() && !receipt.isCompletedExceptionally()) {
      join(codec.hostSide().sendBatchTowardsHost(returning));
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
      held.subList(mark, held.size()).clear();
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
    return Objects.equals(output.text(Message.PART), part) && unnumbered++ > 0
        ? output.with(Message.PART, Objects.toString(part, "") + "+" + unnumbered)
        : output;
  }

  private void hold(Message message) {
    if (held.size() == MOST_HELD) {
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
      returning.add(rejected.notice());
    } else {
      hold(rejected.notice());
    }
  }

  /** After a part has failed, the rest is dropped, so that nothing overtakes it. */
  @Override
  public void flush() {
    List<Message> batch = held;
    held = new ArrayList<>();
    mark = 0;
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
