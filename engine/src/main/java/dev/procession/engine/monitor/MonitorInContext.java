package dev.procession.engine.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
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
 * Scholten's algorithm. Every spawn to a context is answered by a release: at once if the monitor
 * lives there already, and else when it has no instance left there and its own spawns are all
 * answered. So the root, in the main context, is the last to go, and a deletion reaches all by
 * going down the tree.
 */
final class MonitorInContext {
  final Context context;
  final Library.Loaded code;
  final Set<MonitorInstance> instances = new LinkedHashSet<>(2);

  /** Where the spawn came from that is still to be answered; null at the root. */
  final @Nullable ContextValue parent;

  /** How many spawns each context has yet to answer. */
  final Map<ContextValue, Integer> children = new LinkedHashMap<>(2);

  /** The variables of the instance that ended last, for {@code onunload}. */
  @Nullable List<@Nullable Object> last;

  boolean deleted;

  /** The bytes that the instances held when they were last weighed, and those taken since. */
  long weight;

  long grown;

  MonitorInContext(Context context, Library.Loaded code, @Nullable ContextValue parent) {
    this.context = context;
    this.code = code;
    this.parent = parent;
  }

  String key() {
    return code.monitor().key();
  }

  /** An instance with these variables, which is not yet one of those that live here. */
  MonitorInstance make(List<@Nullable Object> variables, long seed) {
    return code.monitor().javaClass() == null
        ? new EplInstance(this, variables, seed)
        : new JavaInstance(this, variables, seed);
  }

  void load() {
    MonitorInstance first = admit(make(List.of(), seedOf("load")));
    first.run(code.monitor().place(), first::load);
  }

  private long seedOf(String occasion) {
    return Hashing.farmHashFingerprint64()
        .hashString(occasion + key() + context.self.name(), UTF_8)
        .asLong();
  }

  void receive(Input.Spawn spawn, boolean livedHere) {
    if (livedHere) {
      context.effect(
          new Effect.Deliver(spawn.from(), new Input.Release(key(), context.self, null)));
    }
    if (!deleted) {
      grown += Heap.weigh(spawn.values());
      start(spawn.action(), Heap.copyToSpawn(spawn.values(), new Meter()), spawn.seed());
    }
  }

  /**
   * Adds an instance, which starts before the next event. Takes its variables, then its arguments.
   */
  MonitorInstance start(String action, List<@Nullable Object> values, long seed) {
    int count = code.monitor().javaClass() == null ? code.monitor().variables().size() : 1;
    MonitorInstance instance = admit(make(values.subList(0, count), seed));
    context.dispatcher.startLater(
        () ->
            instance.run(
                code.monitor().place(),
                () -> instance.start(action, values.subList(count, values.size()))));
    return instance;
  }

  private MonitorInstance admit(MonitorInstance instance) {
    instances.add(instance);
    if (context.subscriptions.hearDefault()) {
      context.subscriptions.add(ChannelSubscriptions.DEFAULT);
    }
    return instance;
  }

  void spawnTo(ContextValue to, Input.Spawn spawn) {
    children.merge(to, 1, Integer::sum);
    if (to.isPublic()) {
      // So that it hears what its spawner sends next, before it has run.
      context.effect(new Effect.Subscribe(to, ChannelSubscriptions.DEFAULT));
    }
    context.effect(new Effect.Deliver(to, spawn));
  }

  void release(Input.Release release) {
    children.computeIfPresent(release.from(), (unused, count) -> count == 1 ? null : count - 1);
    if (release.variables() != null) {
      last = release.variables();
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
    if (context.subscriptions.hearDefault()) {
      context.subscriptions.remove(ChannelSubscriptions.DEFAULT);
    }
    if (instances.isEmpty()
        && (code.monitor().onunload() != null || code.monitor().javaClass() != null)) {
      last = instance.state();
    }
    leaveIfDone();
  }

  private void leaveIfDone() {
    if (!instances.isEmpty() || !children.isEmpty()) {
      return;
    }
    context.residences.remove(key());
    if (parent != null) {
      context.effect(new Effect.Deliver(parent, new Input.Release(key(), context.self, last)));
      return;
    }
    if (last != null) {
      make(Heap.copyToSpawn(last, new Meter()), seedOf("unload")).unloadMonitor();
    }
    context.effect(new Effect.Unloaded(key()));
  }

  /**
   * Counts memory that is about to be taken, or was given back. Most of it is soon garbage, so the
   * instances are weighed when it could have brought them to the limit, and at most once for each
   * eighth of that.
   */
  void grow(long bytes) {
    grown += bytes;
    if (weight + grown > WorkLimit.MAX_BYTES && grown > WorkLimit.MAX_BYTES / 8) {
      weight = instances.stream().mapToLong(MonitorInstance::weigh).sum();
      grown = 0;
    }
    if (weight > WorkLimit.MAX_BYTES && bytes >= 0) {
      throw EvaluationException.limit(
          WorkLimit.MAX_MEBIBYTES, "MiB of a monitor's state in one context");
    }
  }
}
