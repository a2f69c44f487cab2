package dev.procession.api.chain;

import org.jspecify.annotations.Nullable;

/**
 * What became of a batch. Every message in it is now stored or delivered.
 *
 * @param taken how many events the host stored, or how many messages the peer took
 * @param rejected how many messages are kept as rejected
 * @param reason why the first rejected message was rejected
 */
public record Receipt(long taken, long rejected, @Nullable String reason) {
  public static final Receipt EMPTY = of(0);

  public static Receipt of(long taken) {
    return new Receipt(taken, 0, null);
  }

  public Receipt plus(Receipt later) {
    return new Receipt(
        taken + later.taken, rejected + later.rejected, reason == null ? later.reason : reason);
  }
}
