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
    values = new ValueWriter(out, agreedTypes(context.library));
  }

  /** A model's types never change, so every instance's state can leave their descriptions out. */
  static List<EventType> agreedTypes(Library library) {
    return library.isOfModel() ? library.latest().allEvents() : List.of();
  }

  byte[] write() {
    out.number(FORMAT);
    context.self.write(out);
    out.number(context.now);
    out.number(context.numbers);
    out.number(context.contexts);
    out.number(context.residences.size());
    context.residences.values().forEach(this::write);
    context.dispatcher.listeners.write(out, this);
    return out.toBytes();
  }

  private void write(MonitorInContext residence) {
    out.text(residence.key());
    out.optional(residence.parent, (to, parent) -> parent.write(to));
    out.flag(residence.deleted);
    out.number(residence.weight);
    out.number(residence.grown);
    out.optional(residence.last, (unused, last) -> values.writeAll(last));
    out.number(residence.children.size());
    residence.children.forEach(
        (child, count) -> {
          child.write(out);
          out.number(count);
        });
    out.number(residence.instances.size());
    for (MonitorInstance instance : residence.instances) {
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
    ActiveListener armed = (ActiveListener) environment;
    out.number(requireNonNull(instances.get(armed.instance)));
    int next = sites.size();
    Integer known = sites.putIfAbsent(armed.site.key(), next);
    out.number(known == null ? next : known);
    if (known == null) {
      out.text(armed.site.key());
    }
    values.writeAll(Arrays.asList(armed.kept));
  }

  @Override
  public void writeValue(StateWriter unused, Object value) {
    values.write(value);
  }
}
