package dev.procession.ejb.monitor;

import dev.procession.ejb.store.Sql;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.monitor.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Routes inputs to the queues of contexts, directly or by channel, and changes subscriptions. All
 * of that takes effect in order and with the transaction. The calls are collected, so that
 * statements are per flush and not per send. Times are microseconds since 1970.
 */
public final class InputRouter {
  /** An input counts towards {@code Input.FLOOD} once this many sends have led to it. */
  static final int RELAYED_HOPS = 3;

  private static final int BUFFER_BYTES = 8 << 20;
  private static final int OVERHEAD = 100;

  private final Sql sql;
  private final SqlQueues queues;
  private final Set<String> channels = new HashSet<>();
  private final List<Consumer<Subscribers>> steps = new ArrayList<>();
  private long buffered;

  public InputRouter(Sql sql) {
    this.sql = sql;
    queues = new SqlQueues(sql);
  }

  public void deliver(ContextValue to, long time, Input input) {
    InputBatch.TimedInput timed = new InputBatch.TimedInput(time, input);
    boolean relayed = input.hops() >= RELAYED_HOPS;
    add(timed.size(), subscribers -> queues.add(to, timed, relayed));
  }

  public void publish(String channel, long time, Input input) {
    InputBatch.TimedInput timed = new InputBatch.TimedInput(time, input);
    boolean relayed = input.hops() >= RELAYED_HOPS;
    channels.add(channel);
    add(
        timed.size() + channel.length(),
        subscribers -> subscribers.of(channel).forEach(to -> queues.add(to, timed, relayed)));
  }

  void subscribe(ContextValue context, String channel, boolean subscribed) {
    add(channel.length(), subscribers -> subscribers.change(channel, context, subscribed));
  }

  public void flush() {
    Subscribers subscribers = new Subscribers(sql, channels);
    steps.forEach(step -> step.accept(subscribers));
    subscribers.write();
    queues.flush();
    steps.clear();
    channels.clear();
    buffered = 0;
  }

  private void add(int bytes, Consumer<Subscribers> step) {
    steps.add(step);
    buffered += OVERHEAD + bytes;
    if (buffered >= BUFFER_BYTES) {
      flush();
    }
  }
}
