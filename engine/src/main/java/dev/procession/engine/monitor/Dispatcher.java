package dev.procession.engine.monitor;

import dev.procession.engine.language.Environment;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.language.value.Heap;
import dev.procession.engine.pattern.Listener;
import dev.procession.engine.pattern.Listeners;
import dev.procession.engine.pattern.PatternHost;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes a context through all that one event or timer causes: spawned instances start first, then
 * what was routed is handled depth first, and {@code completed} listeners come last.
 */
final class Dispatcher implements PatternHost<Environment> {
  Listeners<Environment> listeners = new Listeners<>(this);

  /** The listeners that a variable may refer to, by number. */
  final Map<Long, ActiveListener> named = new HashMap<>(2);

  private final Context context;
  private final Deque<Runnable> spawns = new ArrayDeque<>(1);

  /**
   * A stack of tasks. Those from {@link #firstNewTask} on were added by the running task, and are
   * reversed afterwards so that they run in the order of routing.
   */
  private final List<Runnable> tasks = new ArrayList<>();

  private int firstNewTask;

  Dispatcher(Context context) {
    this.context = context;
  }

  void fireTimer() {
    listeners.fireNext();
    finish();
  }

  void arrive(List<EventValue> forms, boolean external) {
    long now = context.now;
    List<EventValue> stamped =
        forms.size() == 1
            ? List.of(forms.get(0).arrived(now, external))
            : forms.stream().map(form -> form.arrived(now, external)).toList();
    tasks.add(() -> listeners.offerCompletedForms(stamped, now));
    firstNewTask++;
    listeners.offerForms(stamped, now);
  }

  void route(EventValue event) {
    tasks.add(
        () -> {
          if (context.library.isOfModel()) {
            context.effect(new Effect.Routed(event));
          }
          arrive(List.of(event), false);
        });
  }

  /** Queues the firing of a listener that was true when it was made, like a routed event. */
  void deliverLater(Listener<Environment> listener) {
    tasks.add(() -> listeners.deliver(listener));
  }

  void startLater(Runnable instance) {
    spawns.add(instance);
  }

  void finish() {
    while (true) {
      for (Runnable spawn = spawns.poll(); spawn != null; spawn = spawns.poll()) {
        spawn.run();
      }
      if (tasks.isEmpty()) {
        return;
      } else if (tasks.size() - firstNewTask > 1) {
        Collections.reverse(tasks.subList(firstNewTask, tasks.size()));
      }
      firstNewTask = tasks.size() - 1;
      tasks.remove(firstNewTask).run();
    }
  }

  @Override
  public Object type(Object event) {
    return ((EventValue) event).definition();
  }

  @Override
  public @Nullable Object field(Object event, int field) {
    return ((EventValue) event).get(field);
  }

  @Override
  public int limit() {
    return WorkLimit.MAX_COUNT;
  }

  @Override
  public void fire(Listener<Environment> listener, @Nullable Object[] bound) {
    ActiveListener active = (ActiveListener) listener.environment();
    active.instance.meter().followClock();
    active.instance.run(active.site.place(), () -> active.instance.fire(active, bound));
  }

  @Override
  public void changed(Listener<Environment> listener, int parts, @Nullable Object event) {
    long bytes =
        (long) MonitorInstance.PART_BYTES * parts
            + (event == null ? 0 : Heap.weigh(List.of(event)));
    ((ActiveListener) listener.environment()).instance.inContext.grow(bytes);
  }

  @Override
  public void ended(Listener<Environment> listener) {
    ActiveListener active = (ActiveListener) listener.environment();
    active.instance.removeListener(active);
    active.instance.endIfIdle();
  }

  @Override
  public void failed(Listener<Environment> listener, RuntimeException cause) {
    ActiveListener active = (ActiveListener) listener.environment();
    active.instance.fail(active.site.place(), cause);
  }
}
