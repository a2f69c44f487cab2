package dev.procession.ejb.intake.jms;

import jakarta.jms.JMSException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A consumer in a transacted session. One thread receives; any may ask for the counts. */
interface QueueConsumer {
  /** The next message, or null if none comes in time. */
  @Nullable ReceivedMessage receive(Duration timeout) throws JMSException;

  /** Acknowledges all that was received. */
  void acknowledge() throws JMSException;

  /** Returns to the queue all that was received and not acknowledged. */
  void rollBack() throws JMSException;

  /** Null where the broker cannot tell. */
  @Nullable QueueCounts counts() throws JMSException;
}
