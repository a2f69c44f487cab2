package dev.procession.api.chain;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Connects a chain to a peer. It hands what it receives to {@link #hostSide()}, and acknowledges
 * that when the future completes. A peer that is away is no reason to fail in {@link #start}:
 * connect in the background, and say so with {@link #setTrouble}.
 */
public abstract non-sealed class Transport extends Plugin implements TransportSide {
  private volatile @Nullable String trouble;
  private volatile @Nullable Instant waitingSince;
  private volatile long stated = System.nanoTime();

  protected Transport(Setup setup) {
    super(setup);
  }

  /**
   * Gives the peer one message, and returns once that is safe. The host sends one batch at a time.
   *
   * @throws IOException while the peer is away. The message comes again, for as long as it takes.
   *     After any other exception it comes a few more times, and is then kept as rejected.
   */
  protected void deliver(Message message) throws Exception {
    throw new UnsupportedOperationException("This transport only receives");
  }

  /** Calls {@link #deliver} for each message that has a payload. */
  @Override
  public CompletableFuture<Receipt> sendBatchTowardsTransport(List<Message> messages) {
    try {
      long taken = 0;
      for (Message message : messages) {
        if (message.payload() != null) {
          deliver(message);
          taken++;
        }
      }
      return completedFuture(Receipt.of(taken));
    } catch (Exception e) {
      return failedFuture(e);
    }
  }

  /** How many messages wait at the peer, for the operations page. Empty where that is not known. */
  public OptionalLong queuedAtPeer() {
    return OptionalLong.empty();
  }

  /**
   * Called every second, with true while this node is cut off from the database and other nodes
   * run. A transport that shares its input with them should then hand back what it has not
   * acknowledged, and take no more.
   */
  public void standAside(boolean cutOff) {}

  /**
   * Whether the peer has been out of reach so long that it gives this node's share to other nodes.
   */
  public boolean hasLostPeer() {
    return false;
  }

  /** The notice to send to the host, in its place in a batch, of what came but cannot be read. */
  protected final Message unreadable(Message message, String reason) {
    return new Rejected(message, reason, setup().name(), false).notice();
  }

  /** Says on the operations page why nothing flows, until this is called with null. */
  protected final void setTrouble(@Nullable String reason) {
    String before = trouble;
    trouble = reason;
    if (before == null && reason != null) {
      log(WARNING, "Paused: " + reason, null);
    } else if (before != null && reason == null) {
      log(INFO, "Resumed", null);
    }
  }

  public final @Nullable String trouble() {
    return trouble;
  }

  /**
   * Says that what was sent from this time on may still wait at the peer. No deadline after it
   * fires until this is called with a later time, or with null. So that a transport which is stuck
   * stops no clock, this lapses after 15 seconds with neither another call nor a batch at the host.
   */
  protected final void setWaitingSince(@Nullable Instant time) {
    stated = System.nanoTime();
    waitingSince = time;
  }

  /** How long ago {@link #setWaitingSince} was called. */
  public final Duration silence() {
    return Duration.ofNanos(System.nanoTime() - stated);
  }

  public final @Nullable Instant waitingSince() {
    return waitingSince;
  }
}
