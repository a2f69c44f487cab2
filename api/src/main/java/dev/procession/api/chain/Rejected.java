package dev.procession.api.chain;

import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message that cannot go on. The host keeps it for an operator, who can send it again from the
 * place where it stopped.
 *
 * @param plugin the name of the plug-in that it stopped at
 * @param outbound whether it was on its way to the transport
 * @param cause the exception that caused the rejection, which is not stored
 */
public record Rejected(
    Message message, String reason, String plugin, boolean outbound, @Nullable Throwable cause) {
  public Rejected(Message message, String reason, String plugin, boolean outbound) {
    this(message, reason, plugin, outbound, null);
  }

  public Rejected(Message message, Throwable cause, String plugin, boolean outbound) {
    this(message, reasonOf(cause), plugin, outbound, cause);
  }

  /** A message without a payload that carries this rejection to the host. */
  public Message notice() {
    return new Message(null, Map.of(Message.REJECTED, this));
  }

  /** The rejection that a {@link #notice} carries, or null for any other message. */
  public static @Nullable Rejected in(Message notice) {
    return notice.payload() == null
            && notice.metadata().get(Message.REJECTED) instanceof Rejected it
        ? it
        : null;
  }

  /**
   * A failure in words for the operator. The class is left out for exceptions whose messages are
   * written to be shown.
   */
  public static String reasonOf(Throwable failure) {
    String text = failure.getMessage();
    return text != null
            && (failure instanceof IllegalArgumentException || failure instanceof IOException)
        ? text
        : failure.toString();
  }
}
