package dev.procession.engine.chain;

import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** What chains need of the server. Any thread may call it. */
public interface ChainHost {
  /**
   * Makes the events and the rejections among some messages durable.
   *
   * @throws InvalidEventException if a message is refusable and no valid event; none is stored then
   * @throws RuntimeException of another class if the messages cannot be stored now
   */
  Receipt store(Chain chain, List<Message> messages);

  /** From now on, and across restarts, keeps the events of these channels for a manager's chain. */
  void subscribe(String chain, List<String> channels);

  /** A manager has destroyed a chain, other than because the server stops. */
  void destroyed(String chain);

  Transport jmsTransport(Setup setup);

  /** Finds the classes of plug-ins that name no classpath. */
  ClassLoader plugins();

  ThreadFactory threads();

  /** Whether this node is the one that reads the sources that only one node may read. */
  default boolean leads() {
    return true;
  }
}
