package dev.procession.engine.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.procession.engine.language.Monitor;
import dev.procession.engine.language.Program;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.EvaluationException;
import dev.procession.engine.language.value.Heap;
import dev.procession.engine.language.value.Meter;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One monitor in one context: its instances, their weight, and its place in the tree of spawns.
 *
 * <p>The tree finds the end of a monitor that is spread over contexts, as in Dijkstra and
 * Scholten's algorithm. Every spawn to a context is answered by a release. The release is sent at
 * once if the monitor already lives in that context. Otherwise it is sent when the monitor has no
 * instance left there, and all spawns from there have been answered. So the root, in the main
 * context, is the last to go, and a deletion reaches every context by going down the tree.
 */
final class MonitorInContext {
  final Context context;
  final Monitor monitor;
  final Program program;
  final Set<MonitorInstance> instances = new LinkedHashSet<>(2);

  /** The context whose spawn brought the monitor here and awaits a release; null at the root. */
  final @Nullable ContextValue parent;

  /** How many spawns each context has yet to answer. */
  final Map<ContextValue, Integer> children = new LinkedHashMap<>(2);

  /** The variables of the instance that ended last, for {@code onunload}. */
  @Nullable List<@Nullable Object> lastVariables;

  boolean deleted;

  /**
   * The bytes that the instances held when they were last weighed, and the bytes allocated since.
   */
  long weight;

  long allocated;

  MonitorInContext(Context context, Library.LoadedMonitor code, @Nullable ContextValue parent) {
    this.context = context;
    monitor = code.monitor();
    program = code.program();
    this.parent = parent;
  }

  String key() {
    return monitor.key();
  }

  /** An instance with these variables, which is not yet added to {@link #instances}. */
  MonitorInstance make(List<@Nullable Object> variables, long seed) {
    return monitor.javaClass() == null
        ? new EplInstance(this, variables, seed)
        : new JavaInstance(this, variables, seed);
  }

  void load() {
    MonitorInstance first = addInstance(make(List.of(), seedOf("load")));
    first.run(monitor.place(), first::load);
  }

  private long seedOf(String purpose) {
    return Hashing.farmHashFingerprint64()
        .hashString(purpose + key() + context.self.name(), UTF_8)
        .asLong();
  }

  void receive(Input.Spawn spawn, boolean wasPresent) {
    if (wasPresent) {
      context.effect(
          new Effect.Deliver(spawn.from(), new Input.Release(key(), context.self, null)));
    }
    if (!deleted) {
      allocated += Heap.weigh(spawn.values());
      start(spawn.action(), Heap.copyToSpawn(spawn.values(), new Meter()), spawn.seed());
    }
  }

  /**
   * Adds an instance, which starts before the next event. Takes its variables, then its arguments.
   */
  MonitorInstance start(String action, List<@Nullable Object> values, long seed) {
    int count = monitor.javaClass() == null ? monitor.variables().size() : 1;
    MonitorInstance instance = addInstance(make(values.subList(0, count), seed));
    context.dispatcher.startLater(
        () ->
            instance.run(
                monitor.place(),
                () -> instance.start(action, values.subList(count, values.size()))));
    return instance;
  }

  private MonitorInstance addInstance(MonitorInstance instance) {
    instances.add(instance);
    if (context.subscriptions.includeDefault()) {
      context.subscriptions.add(ChannelSubscriptions.DEFAULT);
    }
    return instance;
  }

  void spawnTo(ContextValue to, Input.Spawn spawn) {
    children.merge(to, 1, Integer::sum);
    if (to.isPublic()) {
      // Subscribe the new context now, so that it gets what is sent before it has first run.
      context.effect(new Effect.Subscribe(to, ChannelSubscriptions.DEFAULT));
    }
    context.effect(new Effect.Deliver(to, spawn));
  }

  void release(Input.Release release) {
    children.computeIfPresent(release.from(), (unused, count) -> count == 1 ? null : count - 1);
    if (release.variables() != null) {
      lastVariables = release.variables();
    }
    leaveIfDone();
  }

  void delete() {
    if (!deleted) {
      deleted = true;
      children
          .keySet()
          .forEach(child -> context.effect(new Effect.Deliver(child, new Input.Delete(key()))));
      List.copyOf(instances).forEach(MonitorInstance::end);
    }
  }

  /** Takes out an instance whose {@code ondie} has run. */
  void remove(MonitorInstance instance) {
    instances.remove(instance);
    if (context.subscriptions.includeDefault()) {
      context.subscriptions.remove(ChannelSubscriptions.DEFAULT);
    }
    if (instances.isEmpty() && (monitor.onunload() != null || monitor.javaClass() != null)) {
      lastVariables = instance.state();
    }
    leaveIfDone();
  }

  private void leaveIfDone() {
    if (!instances.isEmpty() || !children.isEmpty()) {
      return;
    }
    context.monitors.remove(key());
    if (parent != null) {
      context.effect(
          new Effect.Deliver(parent, new Input.Release(key(), context.self, lastVariables)));
      return;
    }
    if (lastVariables != null) {
      make(Heap.copyToSpawn(lastVariables, new Meter()), seedOf("unload")).unloadMonitor();
    }
    context.effect(new Effect.Unloaded(key()));
  }

  /**
   * Counts memory that is about to be taken, or was given back. Most allocations are soon garbage,
   * so the count proves nothing. The instances are weighed when the count says that they may be
   * over the limit, and at most once for each eighth of the limit that is allocated.
   */
  void grow(long bytes) {
    allocated += bytes;
    if (weight + allocated > WorkLimit.MAX_BYTES && allocated > WorkLimit.MAX_BYTES / 8) {
      weight = instances.stream().mapToLong(MonitorInstance::weigh).sum();
      allocated = 0;
    }
    if (weight > WorkLimit.MAX_BYTES && bytes >= 0) {
      throw EvaluationException.limit(
          WorkLimit.MAX_MEBIBYTES, "MiB of a monitor's state in one context");
    }
  }
}
