package dev.procession.engine.monitor;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.pattern.Due;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;

/**
 * Runs contexts in memory on a simulated clock, with one queue for all. Each call returns when
 * everything that it caused has been handled. For one thread.
 */
public final class Simulation {
  private static final int MAX_QUEUED = 1_000_000;
  private static final int MAX_INPUTS_AT_ONE_TIME = 10_000_000;

  /** Applied to a context after each input. Tests use it to save and restore the context. */
  private final UnaryOperator<Context> afterInput;

  private final Library library;
  private final ObjLongConsumer<Effect> observer;
  private final Consumer<Effect> carryOut = this::carryOut;
  private final Map<Long, Context> contexts = new HashMap<>();
  private final Map<String, Set<ContextValue>> subscribers = new HashMap<>();
  private final Map<String, String> keysByName = new LinkedHashMap<>();
  private final Deque<Effect.Deliver> queue = new ArrayDeque<>();
  private final NavigableSet<Wakeup> wakeups =
      new TreeSet<>(
          Comparator.comparingLong(Wakeup::due).thenComparingLong(wakeup -> wakeup.context.id()));
  private final int maxContexts;

  /** The fewest contexts that there have been since they were last counted by monitor. */
  private int fewestContexts;

  private long now;
  private int inputsAtOneTime;

  private record Wakeup(long due, ContextValue context) {}

  /** The monitors keep each other busy without end, in a way that no one context can see. */
  public static final class RunawayException extends RuntimeException {
    private static final long serialVersionUID = 1;

    RunawayException(int max, String what) {
      super(EvaluationException.limit(max, what).problem());
    }
  }

  /** Takes the time to start at, and an observer that is shown every effect with its time. */
  public Simulation(Library library, long start, ObjLongConsumer<Effect> observer) {
    this(library, start, observer, context -> context, Context.MOST_FOR_A_MONITOR);
  }

  Simulation(
      Library library,
      long start,
      ObjLongConsumer<Effect> observer,
      UnaryOperator<Context> afterInput,
      int maxContexts) {
    this.library = library;
    this.observer = observer;
    this.afterInput = afterInput;
    this.maxContexts = maxContexts;
    now = start;
  }

  /** The clock, in microseconds since 1970. */
  public long now() {
    return now;
  }

  /** How many contexts hold anything. */
  public int contexts() {
    return contexts.size();
  }

  /** Starts the monitors of a program in the library. Each replaces any other of its name. */
  public void inject(Program program) {
    for (Monitor monitor : program.monitors()) {
      delete(monitor.name());
      keysByName.put(monitor.name(), monitor.key());
      fromOutside(List.of(ContextValue.MAIN), new Input.Inject(monitor.key()));
    }
  }

  public void delete(String name) {
    String key = keysByName.remove(name);
    if (key != null) {
      fromOutside(List.of(ContextValue.MAIN), new Input.Delete(key));
    }
  }

  /** Whether any context is subscribed to a channel. */
  public boolean hears(String channel) {
    return subscribers.containsKey(channel);
  }

  public void send(String channel, Input arrival) {
    fromOutside(subscribers.getOrDefault(channel, Set.of()), arrival);
  }

  private void fromOutside(Collection<ContextValue> receivers, Input input) {
    inputsAtOneTime = 0;
    receivers.forEach(to -> queue.add(new Effect.Deliver(to, input)));
    drain();
  }

  /**
   * Moves the clock from one due time to the next. After very many due times it jumps to the end,
   * like a server that was stopped, so that a context's own limit on catching up applies.
   */
  public void advanceTo(long time) {
    for (int ticks = 0; !wakeups.isEmpty() && wakeups.first().due <= time; ticks++) {
      Wakeup wakeup = wakeups.first();
      long next = ticks < WorkLimit.MAX_COUNT ? Math.max(now, wakeup.due) : Math.max(now, time);
      inputsAtOneTime = next > now ? 0 : inputsAtOneTime;
      now = next;
      queue.add(new Effect.Deliver(wakeup.context, new Input.Tick()));
      drain();
    }
    now = Math.max(now, time);
  }

  private void drain() {
    for (Effect.Deliver next = queue.poll(); next != null; next = queue.poll()) {
      if (queue.size() > MAX_QUEUED) {
        throw new RunawayException(MAX_QUEUED, "events on their way between contexts");
      } else if (++inputsAtOneTime > MAX_INPUTS_AT_ONE_TIME) {
        throw new RunawayException(
            MAX_INPUTS_AT_ONE_TIME, "events between contexts while the clock stands");
      }
      ContextValue to = next.to();
      Context context = contexts.computeIfAbsent(to.id(), unused -> new Context(library, to));
      long due = context.nextDue();
      context.handle(next.input(), now, carryOut);
      if (context.nextDue() != due) {
        wakeups.remove(new Wakeup(due, to));
        if (context.nextDue() != Due.NEVER) {
          wakeups.add(new Wakeup(context.nextDue(), to));
        }
      }
      contexts.compute(
          to.id(), (unused, same) -> context.isEmpty() ? null : afterInput.apply(context));
      fewestContexts = Math.min(fewestContexts, contexts.size());
      if (contexts.size() > Math.max(maxContexts, fewestContexts + maxContexts / 10)) {
        enforceContextLimit();
      }
    }
  }

  private void enforceContextLimit() {
    fewestContexts = contexts.size();
    Multiset<String> contextsByMonitor = TreeMultiset.create();
    contexts.values().forEach(context -> contextsByMonitor.addAll(context.monitors.keySet()));
    for (String key : contextsByMonitor.elementSet()) {
      if (contextsByMonitor.count(key) > maxContexts && keysByName.values().remove(key)) {
        observer.accept(library.inTooManyContexts(key, maxContexts), now);
        queue.addFirst(new Effect.Deliver(ContextValue.MAIN, new Input.Delete(key)));
      }
    }
  }

  private void carryOut(Effect effect) {
    if (effect instanceof Effect.Deliver delivery) {
      queue.add(delivery);
    } else if (effect instanceof Effect.Publish it) {
      subscribers
          .getOrDefault(it.channel(), Set.of())
          .forEach(to -> queue.add(new Effect.Deliver(to, it.arrival())));
    } else if (effect instanceof Effect.Subscribe it) {
      subscribers.computeIfAbsent(it.channel(), unused -> new LinkedHashSet<>(2)).add(it.context());
    } else if (effect instanceof Effect.Unsubscribe it) {
      subscribers.computeIfPresent(
          it.channel(), (unused, all) -> all.remove(it.context()) && all.isEmpty() ? null : all);
    }
    observer.accept(effect, now);
  }
}
