package dev.procession.api.chain;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The next member of a chain on the way to the host. Any thread may call it. */
public interface HostSide {
  /**
   * Sends messages on, in their order. It throws nothing, and may block while the host is behind.
   *
   * @return completes once all are durable, as events or as rejected messages; only then may a
   *     transport acknowledge them. If it fails, send the batch again: some of it may be stored,
   *     and the host drops those events as duplicates.
   */
  CompletableFuture<Receipt> sendBatchTowardsHost(List<Message> messages);
}
