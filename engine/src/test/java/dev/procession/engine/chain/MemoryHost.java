package dev.procession.engine.chain;

import dev.procession.api.Event;
import dev.procession.api.chain.Message;
import dev.procession.api.chain.Receipt;
import dev.procession.api.chain.Rejected;
import dev.procession.api.chain.Setup;
import dev.procession.api.chain.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A host that keeps what it is given, and can simulate an outage. Its threads run when asked to.
 */
final class MemoryHost implements ChainHost {
  final List<Event> events = new ArrayList<>();
  final List<Rejected> rejected = new ArrayList<>();
  final List<Runnable> threads = new ArrayList<>();
  int outages;

  /** While it is set, messages go here as they are. */
  @Nullable List<Message> diverted;

  @Override
  public Receipt store(Chain chain, List<Message> messages) {
    if (outages-- > 0) {
      throw new IllegalStateException("away");
    }
    if (diverted != null) {
      diverted.addAll(messages);
      return Receipt.EMPTY;
    }
    int before = events.size();
    for (Message message : messages) {
      if (Rejected.in(message) != null) {
        rejected.add(Rejected.in(message));
      } else {
        events.addAll(chain.eventsOf(message));
      }
    }
    return Receipt.of(events.size() - before);
  }

  @Override
  public void subscribe(String chain, List<String> channels) {}

  @Override
  public void destroyed(String chain) {}

  @Override
  public Transport jmsTransport(Setup setup) {
    return new Transport(setup) {};
  }

  @Override
  public ClassLoader plugins() {
    return getClass().getClassLoader();
  }

  @Override
  public ThreadFactory threads() {
    return work ->
        new Thread() {
          @Override
          public void start() {
            threads.add(work);
          }
        };
  }
}
