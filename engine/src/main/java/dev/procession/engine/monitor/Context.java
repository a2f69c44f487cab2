package dev.procession.engine.monitor;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.procession.engine.language.value.ContextValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One context: its monitor instances, listeners and clock. It is deterministic, does no I/O and
 * reads no clock. For one thread at a time.
 *
 * <pre>
 *   Inject, Delete ─► main context ─┐                  ┌─► Deliver ──► another context's queue
 *   Arrival, Tick, Spawn, Release ──┴─► handle(time) ──┼─► Publish ──► subscribers and chains
 *                                          │           ├─► Subscribe, Unsubscribe
 *                              nextDue(), snapshot()   └─► Emit, Call, Line, Failed, Unloaded
 * </pre>
 *
 * <p>A host, of which {@link Simulation} is the smallest, must do this:
 *
 * <ol>
 *   <li>Keep a queue for each context ID. Make a context when an input comes for one that it does
 *       not have, and drop one whenever it {@link #isEmpty}.
 *   <li>Carry out each input's effects once and in order, so that one sender's order is kept. No
 *       order between senders is needed.
 *   <li>Keep the subscribers of each channel, as the effects say. Public contexts subscribe to
 *       {@code ""} by the same effects.
 *   <li>Give a context a {@link Input.Tick} when the clock has passed its {@link #nextDue}.
 *   <li>To store a context, keep a {@link #snapshot} and each input since with its time. To get it
 *       back, {@link #restore} it and handle those again, dropping their effects.
 *   <li>Delete a monitor that lives in more than {@link #MOST_FOR_A_MONITOR} contexts.
 *   <li>Keep the {@link Library}. To replace a monitor, delete the old key and inject the new one.
 * </ol>
 *
 * <p>Contexts work out among themselves when a monitor's last instance has ended, and where a
 * deletion has to go; see {@link MonitorInContext}.
 */
public final class Context {
  /** How many contexts one monitor may live in. No context can see that, so hosts count. */
  public static final int MOST_FOR_A_MONITOR = 500_000;

  final Library library;
  final ContextValue self;
  final Dispatcher dispatcher = new Dispatcher(this);
  final Map<String, MonitorInContext> monitors = new LinkedHashMap<>(2);
  final ChannelSubscriptions subscriptions = new ChannelSubscriptions(this);
  long now = Long.MIN_VALUE;

  /** How many unique numbers, and how many contexts, the main context has given out. */
  long numbers;

  long contexts;

  // These three describe the input that is being handled.
  long inputNumber;
  int hops;
  long catchingUpTo = Long.MIN_VALUE;
  private Consumer<Effect> effects = Context::refuseEffect;

  /** A context with nothing in it. */
  public Context(Library library, ContextValue self) {
    this.library = library;
    this.self = self;
  }

  private static void refuseEffect(Effect effect) {
    throw new IllegalStateException("Expected effects only while an input is handled");
  }

  public ContextValue self() {
    return self;
  }

  /**
   * Fires the timers that are due by a time, and then takes the input. An error in a monitor is an
   * effect, and is never thrown.
   *
   * @param time in microseconds since 1970; a time before the context's clock is raised to the
   *     clock
   */
  public void handle(Input input, long time, Consumer<Effect> sink) {
    effects = sink;
    inputNumber++;
    hops = 0;
    catchUp(Math.max(now, time));
    take(input);
    dispatcher.finish();
    // Fire timers of zero length now, under this input's limits. Otherwise an endless loop through
    // wait(0) would never meet a limit, and would stop every clock.
    catchUp(now);
    effects = Context::refuseEffect;
  }

  private void catchUp(long time) {
    catchingUpTo = time;
    while (nextDue() <= time) {
      now = Math.max(now, nextDue());
      dispatcher.fireTimer();
    }
    now = time;
    catchingUpTo = Long.MIN_VALUE;
  }

  private void take(Input input) {
    if (input instanceof Input.Arrival arrival) {
      hops = arrival.hops();
      dispatcher.arrive(arrival.forms(), hops == 0);
    } else if (input instanceof Input.Spawn spawn) {
      hops = spawn.hops();
      MonitorInContext inContext = monitors.get(spawn.monitor());
      (inContext == null ? addMonitor(spawn.monitor(), spawn.from()) : inContext)
          .receive(spawn, inContext != null);
    } else if (input instanceof Input.Inject inject && !monitors.containsKey(inject.monitor())) {
      addMonitor(inject.monitor(), null).load();
    } else if (input instanceof Input.Delete delete && monitors.containsKey(delete.monitor())) {
      inContext(delete.monitor()).delete();
    } else if (input instanceof Input.Release release && monitors.containsKey(release.monitor())) {
      inContext(release.monitor()).release(release);
    }
  }

  private MonitorInContext inContext(String monitor) {
    return requireNonNull(monitors.get(monitor));
  }

  MonitorInContext addMonitor(String monitor, @Nullable ContextValue parent) {
    MonitorInContext inContext = new MonitorInContext(this, library.monitor(monitor), parent);
    monitors.put(monitor, inContext);
    return inContext;
  }

  void effect(Effect effect) {
    effects.accept(effect);
  }

  boolean isMain() {
    return self.id() == ContextValue.MAIN.id();
  }

  /** When its next timer falls due, or {@link Due#NEVER}. */
  public long nextDue() {
    return dispatcher.listeners.nextDue();
  }

  /** Whether the context holds nothing and can be dropped. The main context is never dropped. */
  public boolean isEmpty() {
    return monitors.isEmpty() && !isMain();
  }

  /**
   * How many instances each monitor has here, by key. The count is 0 while a monitor only waits for
   * the instances that it spawned in other contexts.
   */
  public Map<String, Integer> instanceCounts() {
    return new LinkedHashMap<>(Maps.transformValues(monitors, each -> each.instances.size()));
  }

  /** Some of a monitor's instances here, from the oldest on. */
  public List<InstanceView> inspect(String monitor, long skip, int limit) {
    MonitorInContext inContext = monitors.get(monitor);
    return inContext == null
        ? List.of()
        : inContext.instances.stream().skip(skip).limit(limit).map(InstanceView::of).toList();
  }

  /** All its state, in a versioned form. Equal states give equal bytes. */
  public byte[] snapshot() {
    return new SnapshotWriter(this).write();
  }

  public static Context restore(Library library, byte[] snapshot) {
    return new SnapshotReader(library, snapshot).read();
  }
}
