package dev.procession.api.chain;

/** Takes what a codec makes of a message: nothing, one message or many. For one thread. */
public interface Output {
  void accept(Message message);

  /** Asks the host to keep a message, or a {@link Message#part} of one, as rejected. */
  void reject(Message message, String reason);

  /**
   * Sends on what was accepted so far, which happens by itself after every 10,000 messages. A codec
   * whose messages are large calls it sooner, to bound the memory that they take.
   */
  void flush();
}
