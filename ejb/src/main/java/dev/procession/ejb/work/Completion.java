package dev.procession.ejb.work;

import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Tells when all the items of one offer to the moderator are done. Any thread may call it. */
final class Completion {
  private final Instant sent;
  private final AtomicInteger left;
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();
  private volatile boolean failed;

  Completion(int items, Instant sent) {
    this.sent = sent;
    left = new AtomicInteger(items);
    if (items == 0) {
      done.complete(true);
    }
  }

  /** When the earliest cause of its items was sent. */
  Instant sent() {
    return sent;
  }

  void settle(boolean committed) {
    if (!committed) {
      failed = true;
    }
    if (left.decrementAndGet() == 0) {
      done.complete(!failed);
    }
  }

  /** Completes when all the items are settled, with whether all were committed. */
  CompletableFuture<Boolean> done() {
    return done;
  }
}
