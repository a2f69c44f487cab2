package dev.procession.engine.chain.codec;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Output;

/** Numbers the parts into which one message is split, and bounds their memory. For one thread. */
final class MessageParts {
  /** The most that one part may measure, in its JSON or XML. */
  static final int MAX_BYTES = 4 << 20;

  static final String TOO_LARGE = "over the limit of 4 MiB";
  static final String TOO_DEEP = "over the limit of 64 levels of nesting";

  /** Every rejected part becomes a row, so after this many the rest is kept in one piece. */
  private static final int MAX_REJECTIONS = 10_000;

  private static final int FLUSH_BYTES = 2 << 20;

  private final Message whole;
  private final Output out;
  private long next;
  private long held;
  private int rejections;

  MessageParts(Message whole, Output out) {
    this.whole = whole;
    this.out = out;
  }

  /** The message for the next piece. */
  Message next(Object piece) {
    return whole.part(next++, piece);
  }

  void accept(Message part, long bytes) {
    out.accept(part);
    hold(bytes);
  }

  void reject(Message part, long bytes, String reason) {
    rejections++;
    out.reject(part, reason);
    hold(bytes);
  }

  boolean hasTooManyRejections() {
    return rejections >= MAX_REJECTIONS;
  }

  void rejectRest(Message rest) {
    out.reject(rest, "Expected fewer than 10,000 flawed parts in a message, but found that many");
  }

  private void hold(long bytes) {
    held += bytes;
    if (held > FLUSH_BYTES) {
      held = 0;
      out.flush();
    }
  }
}
