package dev.procession.emitter;

import jakarta.jms.JMSException;

/** A connection to the queue. Only the sender's thread calls it. */
interface QueueLink {
  /** Connects if need be, and returns once the broker has stored the message. */
  void send(String message) throws JMSException;

  /** Gives up the connection, if there is one. */
  void disconnect() throws JMSException;
}
