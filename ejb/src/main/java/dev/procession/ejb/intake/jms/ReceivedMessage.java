package dev.procession.ejb.intake.jms;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.google.common.base.Strings;
import dev.procession.engine.event.Limits;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.TextMessage;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.jspecify.annotations.Nullable;

/**
 * A JMS message whose body has been read.
 *
 * @param body text or bytes
 * @param flaw why it cannot go on. The body is then empty, or only its beginning.
 */
record ReceivedMessage(Message message, Object body, @Nullable String flaw) {
  private static final byte[] NO_BODY = {};

  /** Text travels as UTF-16, after a flag and its length. */
  private static final int TEXT_HEADER = 5;

  /**
   * Keeps the beginning of an oversized body, enough for a rejection even in UTF-16, and drops the
   * rest.
   */
  private static final class Beginning extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] chunk, int from, int length) {
      if (size() <= TEXT_HEADER + 2 * Limits.EVENT_BYTES) {
        super.write(chunk, from, length);
      }
    }
  }

  /** Reads the body, if it is text or bytes. Any other is left untouched. */
  static ReceivedMessage of(Message message) throws JMSException {
    if (message instanceof TextMessage text) {
      return limited(message, Strings.nullToEmpty(text.getText()));
    } else if (message instanceof BytesMessage bytes) {
      byte[] body = new byte[(int) Math.min(bytes.getBodyLength(), Limits.MESSAGE_BYTES + 1L)];
      bytes.readBytes(body);
      return limited(message, body);
    }
    return new ReceivedMessage(
        message,
        NO_BODY,
        "Expected a text or bytes message, but found "
            + (message instanceof ObjectMessage
                ? "an ObjectMessage, which is never opened"
                : "another kind"));
  }

  private static ReceivedMessage limited(Message message, Object body) {
    return new ReceivedMessage(
        message, body, sizeOf(body) > Limits.MESSAGE_BYTES ? Limits.MESSAGE_TOO_LARGE : null);
  }

  /** Reads a message that came through Artemis's own API. */
  static ReceivedMessage ofUnopened(ActiveMQMessage message) throws JMSException {
    Object beginning = message.getCoreMessage().isLargeMessage() ? fetch(message) : null;
    if (beginning != null) {
      return new ReceivedMessage(message, beginning, Limits.MESSAGE_TOO_LARGE);
    }
    try {
      if (message instanceof TextMessage || message instanceof BytesMessage) {
        message.doBeforeReceive();
      }
    } catch (ActiveMQException | RuntimeException e) {
      return new ReceivedMessage(
          message, NO_BODY, "Expected a body in the form that JMS gives it, but found another");
    }
    return of(message);
  }

  /** Takes in a body that the broker streams. Of one over the limit, it returns the beginning. */
  private static @Nullable Object fetch(ActiveMQMessage message) throws JMSException {
    ClientMessage large = message.getCoreMessage();
    boolean isText = message instanceof TextMessage;
    long size = large.getLongProperty(ClientMessage.HDR_LARGE_BODY_SIZE);
    try {
      if ((isText ? (size - TEXT_HEADER) / 2 : size) <= Limits.MESSAGE_BYTES) {
        large.getBodyBuffer();
        return null;
      }
      Beginning beginning = new Beginning();
      large.saveToOutputStream(beginning);
      byte[] head = beginning.toByteArray();
      return isText ? new String(head, TEXT_HEADER, head.length - TEXT_HEADER, UTF_16LE) : head;
    } catch (ActiveMQException | RuntimeException e) {
      throw new JMSException("The body of a large message did not arrive: " + e, null, e);
    }
  }

  int size() {
    return sizeOf(body);
  }

  private static int sizeOf(Object body) {
    return body instanceof byte[] bytes ? bytes.length : ((String) body).length();
  }

  /** The properties that its sender has set, as text. */
  Map<String, String> properties() throws JMSException {
    Map<String, String> properties = new HashMap<>();
    for (Iterator<?> names = message.getPropertyNames().asIterator(); names.hasNext(); ) {
      String name = names.next().toString();
      Object value = message.getObjectProperty(name);
      if (value != null && !name.startsWith("_")) {
        properties.put(name, value.toString());
      }
    }
    return properties;
  }
}
