package dev.procession.api.chain;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The next member of a chain on the way to the transport. Any thread may call it. */
public interface TransportSide {
  /**
   * Sends messages on, in their order. It throws nothing, and may block.
   *
   * @return completes once the peer has them all. If it fails, the host sends them again later.
   */
  CompletableFuture<Receipt> sendBatchTowardsTransport(List<Message> messages);
}
