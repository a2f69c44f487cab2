package dev.procession.engine.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import dev.procession.engine.event.Limits;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.language.Action;
import dev.procession.engine.language.Level;
import dev.procession.engine.language.ListenSite;
import dev.procession.engine.language.MonitorRuntime;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Heap;
import dev.procession.engine.language.value.ListenerValue;
import dev.procession.engine.language.value.TextForm;
import dev.procession.engine.pattern.PatternLimitException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One instance of a monitor: its life cycle, and all that it can do, in whichever language. */
abstract class MonitorInstance extends MonitorRuntime {
  /** About what an instance, a subscription, or one part of a listener takes in memory. */
  static final int PART_BYTES = 160;

  /** Set in every random ID, so that none equals an ID that the main context has counted out. */
  private static final long RANDOM_ID_BIT = 1L << 62;

  final Context context;
  final MonitorInContext inContext;
  Set<String> channels = Set.of();
  long seed;

  /** This instance's share of {@link MonitorInContext#weight}. */
  long weight;

  private @Nullable ActiveListener newest;
  private @Nullable WorkLimit workLimit;
  private boolean ending;

  MonitorInstance(MonitorInContext inContext, long seed) {
    this.inContext = inContext;
    this.seed = seed;
    context = inContext.context;
  }

  /** Its variables themselves, or a Java monitor's saved state as one value. */
  abstract List<@Nullable Object> state();

  abstract void load();

  abstract void start(String action, List<@Nullable Object> arguments);

  abstract void fire(ActiveListener listener, @Nullable Object[] bound);

  abstract void onDie();

  abstract void onUnload();

  abstract ListenSite site(String key);

  /** Runs an action. An error in it that has no place of its own gets the given one. */
  final void run(Place place, Runnable action) {
    if (!attempt(place, action) || newest == null) {
      end();
    }
  }

  private boolean attempt(Place place, Runnable action) {
    try {
      action.run();
      return true;
    } catch (Death death) {
      return false;
    } catch (RuntimeException | LinkageError | AssertionError e) {
      report(place, e);
    } catch (StackOverflowError e) {
      report(place, EvaluationException.limit(MAX_CALLS, "nested calls and blocks"));
    }
    return false;
  }

  final void fail(Place place, RuntimeException cause) {
    report(place, cause);
    end();
  }

  private void report(Place place, Throwable cause) {
    Place at = cause instanceof EvaluationException error ? error.at(place).place() : place;
    context.effect(new Effect.Failed(inContext.key(), at, describe(cause)));
  }

  static String describe(Throwable cause) {
    if (cause instanceof EvaluationException error) {
      return error.kind() + ": " + error.problem();
    } else if (cause instanceof PatternLimitException) {
      return "LimitExceeded: " + cause.getMessage();
    }
    return Stream.of(cause.getStackTrace())
        .filter(line -> !line.getClassName().startsWith("java."))
        .findFirst()
        .map(line -> cause + " at " + line)
        .orElse(cause.toString());
  }

  final void endIfIdle() {
    if (newest == null) {
      end();
    }
  }

  final void end() {
    if (ending) {
      return;
    }
    ending = true;
    for (ActiveListener active : listeners()) {
      active.listener.quit();
      removeListener(active);
    }
    inContext.weight -= weight;
    weight = 0;
    workLimit = meter().forEnding();
    attempt(inContext.monitor.place(), this::onDie);
    channels.forEach(context.subscriptions::remove);
    inContext.remove(this);
  }

  final void unloadMonitor() {
    ending = true;
    attempt(inContext.monitor.place(), this::onUnload);
  }

  /** Its listeners, oldest first. */
  final List<ActiveListener> listeners() {
    List<ActiveListener> all = new ArrayList<>();
    for (ActiveListener active = newest; active != null; active = active.older) {
      all.add(active);
    }
    return Lists.reverse(all);
  }

  final void addListener(ActiveListener active) {
    active.older = newest;
    if (newest != null) {
      newest.newer = active;
    }
    newest = active;
    if (active.site.isNamed()) {
      context.dispatcher.named.put(active.listener.id(), active);
    }
  }

  final void removeListener(ActiveListener active) {
    if (active.older != null) {
      active.older.newer = active.newer;
    }
    if (active.newer == null) {
      newest = active.older;
    } else {
      active.newer.older = active.older;
    }
    if (active.site.isNamed()) {
      context.dispatcher.named.remove(active.listener.id());
    }
  }

  /** About how many bytes it holds, with the locals of the actions that are running. */
  final long weigh() {
    if (ending) {
      return 0;
    }
    List<@Nullable Object> roots = new ArrayList<>(state());
    addLocalsTo(roots);
    roots.addAll(channels);
    long parts = 1L + channels.size();
    Set<@Nullable Object> matched = Sets.newIdentityHashSet();
    for (ActiveListener active = newest; active != null; active = active.older) {
      roots.addAll(Arrays.asList(active.kept));
      parts += active.listener.size();
      active.listener.forEachHeld(events -> Collections.addAll(matched, events));
    }
    matched.remove(null);
    roots.addAll(matched);
    weight = Heap.weigh(roots) + parts * PART_BYTES;
    return weight;
  }

  @Override
  public final WorkLimit meter() {
    if (workLimit == null || workLimit.inputNumber != context.inputNumber) {
      workLimit = new WorkLimit(inContext);
    }
    return workLimit;
  }

  @Override
  public final Program program() {
    return inContext.program;
  }

  @Override
  public final Action action(String key) {
    return context.library.action(key);
  }

  @Override
  public final long now() {
    return context.now;
  }

  @Override
  public final ContextValue currentContext() {
    return context.self;
  }

  /**
   * Only the main context is never dropped, so only it can keep a counter for IDs. Other contexts
   * use 62 random bits.
   */
  @Override
  public final ContextValue newContext(String name, boolean isPublic) {
    return new ContextValue(
        context.isMain() ? ContextValue.MAIN.id() + ++context.contexts : unique(),
        limited("a context's", name),
        isPublic);
  }

  @Override
  public final long unique() {
    return context.isMain() ? context.numbers++ : (random() >>> 2) | RANDOM_ID_BIT;
  }

  @Override
  public final long random() {
    return Hashing.farmHashFingerprint64().hashLong(seed++).asLong();
  }

  /** An instance that is ending gets no more listeners. */
  @Override
  public final ListenerValue listen(ListenSite site, @Nullable Object[] kept) {
    if (ending) {
      return ListenerValue.NONE;
    }
    ActiveListener active = new ActiveListener(this, site, kept);
    active.listener =
        context.dispatcher.listeners.start(site.expression().pattern(), active, context.now);
    addListener(active);
    if (active.listener.isReady()) {
      context.dispatcher.deliverLater(active.listener);
    }
    meter().allocate((long) PART_BYTES * (1 + active.listener.size()));
    return new ListenerValue(active.listener.id());
  }

  @Override
  public final void quit(ListenerValue listener) {
    ActiveListener active = context.dispatcher.named.get(listener.number());
    if (active != null && active.instance == this && active.listener.quit()) {
      removeListener(active);
    }
  }

  @Override
  public final void route(EventValue event) {
    context.dispatcher.route(outgoing(event));
  }

  @Override
  public final void send(EventValue event, Object destination) {
    if (destination instanceof ContextValue to) {
      context.effect(
          new Effect.Deliver(existing(to), new Input.Arrival(List.of(outgoing(event)), nextHop())));
    } else {
      context.effect(new Effect.Publish(channel((String) destination), outgoing(event), nextHop()));
    }
  }

  @Override
  public final void emit(EventValue event, String channel) {
    context.effect(new Effect.Emit(channel(channel), outgoing(event)));
  }

  final EventValue outgoing(EventValue event) {
    meter().countOutput(Heap.weigh(List.of(event)));
    return (EventValue) Heap.copyToSend(event, meter());
  }

  private int nextHop() {
    if (context.hops == Integer.MAX_VALUE) {
      throw EvaluationException.limit(Input.FLOOD, "events on their way between contexts");
    } else if (context.hops >= WorkLimit.MAX_HOPS) {
      throw EvaluationException.limit(
          WorkLimit.MAX_HOPS, "sends and spawns in a chain from one event");
    }
    return context.hops + 1;
  }

  private static ContextValue existing(ContextValue context) {
    if (context.equals(ContextValue.NONE)) {
      throw EvaluationException.expected(
          "NullPointerException", "a context", "a variable that was never given one");
    }
    return context;
  }

  private static String channel(String name) {
    return Spelling.storable(limited("a channel's", name));
  }

  private static String limited(String whose, String name) {
    if (name.length() > Limits.NAME_BYTES / 3 && name.getBytes(UTF_8).length > Limits.NAME_BYTES) {
      throw EvaluationException.argument(
          whose + " name of at most " + Limits.NAME_BYTES + " bytes", TextForm.brief(name));
    }
    return name;
  }

  @Override
  public final void spawn(
      String action, List<@Nullable Object> arguments, @Nullable ContextValue to) {
    if (ending) {
      throw new EvaluationException("IllegalStateException", NO_SPAWN_WHILE_ENDING);
    }
    List<@Nullable Object> values = new ArrayList<>(state());
    values.addAll(arguments);
    meter().countOutput(Heap.weigh(values));
    meter().allocate(PART_BYTES);
    List<@Nullable Object> copies = Heap.copyToSpawn(values, meter());
    if (to == null) {
      inContext.start(action, copies, random()).workLimit = workLimit;
    } else {
      inContext.spawnTo(
          existing(to),
          new Input.Spawn(inContext.key(), context.self, action, copies, random(), nextHop()));
    }
  }

  @Override
  public final void subscribe(String name) {
    String channel = channel(name);
    if (ending || channels.contains(channel)) {
      return;
    }
    meter().allocate(PART_BYTES);
    meter().countOutput(channel.length());
    if (channels.isEmpty()) {
      channels = new LinkedHashSet<>(2);
    }
    channels.add(channel);
    context.subscriptions.add(channel);
  }

  @Override
  public final void unsubscribe(String name) {
    String channel = channel(name);
    if (!channels.isEmpty() && channels.remove(channel)) {
      context.subscriptions.remove(channel);
    }
  }

  @Override
  public final void write(@Nullable Level level, String text) {
    meter().countOutput(text.length());
    context.effect(new Effect.Line(inContext.key(), level, text));
  }
}
