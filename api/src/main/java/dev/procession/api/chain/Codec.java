package dev.procession.api.chain;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Changes messages on their way. Most codecs override one or both of {@link #towardsHost} and
 * {@link #towardsTransport}. A codec that needs whole batches, or messages without a payload,
 * overrides the {@code sendBatch} methods. Several threads may call it at once.
 */
public abstract non-sealed class Codec extends Plugin implements HostSide, TransportSide {
  private volatile @Nullable TransportSide transportSide;

  protected Codec(Setup setup) {
    super(setup);
  }

  /** Takes a message that has a payload. If this throws, the message is kept as rejected. */
  protected void towardsHost(Message message, Output out) throws Exception {
    out.accept(message);
  }

  /** Takes a message that has a payload. If this throws, the message is kept as rejected. */
  protected void towardsTransport(Message message, Output out) throws Exception {
    out.accept(message);
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages) {
    return new CodecBatch(this, false).send(messages);
  }

  @Override
  public CompletableFuture<Receipt> sendBatchTowardsTransport(List<Message> messages) {
    return new CodecBatch(this, true).send(messages);
  }

  /** Called by the chain before {@link #start}, and by a codec's own tests. */
  public final void setTransportSide(TransportSide side) {
    transportSide = side;
  }

  protected final TransportSide transportSide() {
    return requireNonNull(transportSide, "A codec has no transport side before it is started");
  }
}
