package dev.procession.ejb.intake.jms;

import jakarta.jms.JMSException;
import jakarta.jms.Session;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A consumer in a transacted session. One thread receives; any may ask for the counts. */
interface QueueConsumer {
  /** The next message, or null if none comes in time. */
  @Nullable ReceivedMessage receive(Duration timeout) throws JMSException;

  /** Its commit acknowledges all that was received, and its rollback returns that to the queue. */
  Session session();

  /** Null where the broker cannot tell. */
  @Nullable QueueCounts counts() throws JMSException;
}
