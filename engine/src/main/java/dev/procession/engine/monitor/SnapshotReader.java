package dev.procession.engine.monitor;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.Environment;
import dev.procession.engine.language.value.ContextValue;
import dev.procession.engine.language.value.ValueReader;
import dev.procession.engine.pattern.Listeners;
import dev.procession.engine.pattern.Pattern;
import dev.procession.engine.pattern.Storage;
import dev.procession.engine.state.StateReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads what a {@link SnapshotWriter} wrote. */
final class SnapshotReader implements Storage.Loading<Environment> {
  private final StateReader in;
  private final ValueReader values;
  private final Context context;
  private final List<MonitorInstance> instances = new ArrayList<>();
  private final List<String> sites = new ArrayList<>();

  SnapshotReader(Library library, byte[] snapshot) {
    in = new StateReader(snapshot);
    in.expectFormat(SnapshotWriter.FORMAT, "the snapshot of a context");
    values = new ValueReader(in, SnapshotWriter.predefinedTypes(library));
    context = new Context(library, ContextValue.read(in));
  }

  Context read() {
    context.now = in.number();
    context.numbers = in.number();
    context.contexts = in.number();
    for (int count = in.count(); count > 0; count--) {
      read(context.addMonitor(in.text(), in.optional(ContextValue::read)));
    }
    context.dispatcher.listeners = Listeners.read(in, context.dispatcher, this);
    for (var listener : context.dispatcher.listeners.all()) {
      ActiveListener active = (ActiveListener) listener.environment();
      active.listener = listener;
      active.instance.addListener(active);
    }
    return context;
  }

  private void read(MonitorInContext inContext) {
    inContext.deleted = in.flag();
    inContext.weight = in.number();
    inContext.allocated = in.number();
    inContext.lastVariables = in.optional(unused -> Arrays.asList(values.readAll()));
    for (int count = in.count(); count > 0; count--) {
      inContext.children.put(ContextValue.read(in), in.count());
    }
    for (int count = in.count(); count > 0; count--) {
      MonitorInstance instance = inContext.make(Arrays.asList(values.readAll()), in.bits());
      instance.weight = in.number();
      List<String> channels = Stream.generate(in::text).limit(in.count()).toList();
      instance.channels = channels.isEmpty() ? Set.of() : new LinkedHashSet<>(channels);
      channels.forEach(context.subscriptions::addSilently);
      if (context.subscriptions.includeDefault()) {
        context.subscriptions.addSilently(ChannelSubscriptions.DEFAULT);
      }
      inContext.instances.add(instance);
      instances.add(instance);
    }
  }

  @Override
  public Environment readEnvironment(StateReader unused) {
    MonitorInstance instance = instances.get(in.count());
    int site = in.count();
    if (site == sites.size()) {
      sites.add(in.text());
    }
    return new ActiveListener(instance, instance.site(sites.get(site)), values.readAll());
  }

  @Override
  public Pattern<Environment> pattern(Environment environment) {
    return ((ActiveListener) environment).site.expression().pattern();
  }

  @Override
  public Object readValue(StateReader unused) {
    return requireNonNull(values.read());
  }
}
