package dev.procession.engine.monitor;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.Environment;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.ValueWriter;
import dev.procession.engine.pattern.Storage;
import dev.procession.engine.state.StateWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes a context, between inputs. */
final class SnapshotWriter implements Storage.Saving<Environment> {
  static final int FORMAT = 1;

  private final Context context;
  private final StateWriter out = new StateWriter();
  private final ValueWriter values;
  private final IdentityHashMap<MonitorInstance, Integer> instances = new IdentityHashMap<>();
  private final Map<String, Integer> sites = new HashMap<>();

  SnapshotWriter(Context context) {
    this.context = context;
    values = new ValueWriter(out, predefinedTypes(context.library));
  }

  /** A model's types never change, so every instance's state can leave their descriptions out. */
  static List<EventType> predefinedTypes(Library library) {
    return library.isOfModel() ? library.latest().allEvents() : List.of();
  }

  byte[] write() {
    out.number(FORMAT);
    context.self.write(out);
    out.number(context.now);
    out.number(context.numbers);
    out.number(context.contexts);
    out.number(context.monitors.size());
    context.monitors.values().forEach(this::write);
    context.dispatcher.listeners.write(out, this);
    return out.toBytes();
  }

  private void write(MonitorInContext inContext) {
    out.text(inContext.key());
    out.optional(inContext.parent, (to, parent) -> parent.write(to));
    out.flag(inContext.deleted);
    out.number(inContext.weight);
    out.number(inContext.allocated);
    out.optional(
        inContext.lastVariables, (unused, lastVariables) -> values.writeAll(lastVariables));
    out.number(inContext.children.size());
    inContext.children.forEach(
        (child, count) -> {
          child.write(out);
          out.number(count);
        });
    out.number(inContext.instances.size());
    for (MonitorInstance instance : inContext.instances) {
      instances.put(instance, instances.size());
      values.writeAll(instance.state());
      out.bits(instance.seed);
      out.number(instance.weight);
      out.number(instance.channels.size());
      instance.channels.forEach(out::text);
    }
  }

  @Override
  public void writeEnvironment(StateWriter unused, Environment environment) {
    ActiveListener active = (ActiveListener) environment;
    out.number(requireNonNull(instances.get(active.instance)));
    int next = sites.size();
    Integer known = sites.putIfAbsent(active.site.key(), next);
    out.number(known == null ? next : known);
    if (known == null) {
      out.text(active.site.key());
    }
    values.writeAll(Arrays.asList(active.kept));
  }

  @Override
  public void writeValue(StateWriter unused, Object value) {
    values.write(value);
  }
}
