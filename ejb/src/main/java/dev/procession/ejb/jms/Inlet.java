package dev.procession.ejb.jms;

import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A consumer in a transacted session. One thread receives; any may ask for the count. */
interface Inlet {
  /** The next message, or null if none comes in time. */
  @Nullable Delivery receive(Duration patience) throws JMSException;

  /** Acknowledges all that was received. */
  void acknowledge() throws JMSException;

  /** How many messages the broker holds, the unacknowledged too, where it can tell. */
  OptionalLong count() throws JMSException;
}
