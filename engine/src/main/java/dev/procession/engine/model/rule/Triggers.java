package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.procession.engine.language.EventExpression;
import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.syntax.Remark;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.model.firing.TriggerTerms;
import dev.procession.engine.model.yaml.Yaml;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A model's {@code triggers}. Immutable. */
final class Triggers {
  private static final Remark UNFORESEEABLE =
      new Remark(
          new Place("", 1, 1),
          true,
          "A stopwatch goes through '%' or a method here, so this may fire only at the next event."
              + " Compare the stopwatch with a bound, as in handling > limit");

  /** In the order written, as are those that have only an {@code if}. */
  final List<Trigger> withWhen = new ArrayList<>();

  final List<Trigger> withoutWhen = new ArrayList<>();

  /** Those with only an {@code if} that reads a stopwatch. */
  final List<Trigger> onStopwatches = new ArrayList<>();

  final List<TriggerTerms> terms = new ArrayList<>();

  /** The event types whose descriptions stored state leaves out. */
  final List<EventType> types;

  final List<Remark> remarks = new ArrayList<>();
  private final List<Events.Declaration> awaited;

  Triggers(
      List<Trigger.Declared> declared,
      SlotLayout layout,
      Events events,
      LiveValues live,
      ZoneId zone) {
    Map<String, EventType> named =
        Maps.transformValues(events.declarations(), each -> each.form().type());
    ModelScope values = layout.scope();
    ModelScope scope =
        declared.isEmpty() ? values : values.with(ofPresentEvent(events.scopeOfAnyEvent()));
    Set<EventType> used = new HashSet<>();
    for (Trigger.Declared each : declared) {
      EventExpression when =
          each.definition().has("when") ? when(each.definition().get("when"), values, named) : null;
      Trigger trigger = new Trigger(each, when, scope, layout.values(), live, zone);
      terms.add(trigger.terms);
      (when == null ? withoutWhen : withWhen).add(trigger);
      if (when == null && trigger.onStopwatch != null) {
        onStopwatches.add(trigger);
        if (!trigger.onStopwatch.isForeseeable()) {
          remarks.add(Formula.located(each.definition().get("if"), UNFORESEEABLE));
        }
      }
      used.addAll(when == null ? Set.of() : when.types());
    }
    awaited =
        events.declarations().values().stream()
            .filter(each -> used.contains(each.form().type()))
            .toList();
    types = awaited.stream().map(each -> each.form().type()).toList();
  }

  /** The names that begin with {@code event.}, which are absent when a timer fires. */
  private static Map<String, Name> ofPresentEvent(ModelScope anyEvent) {
    Map<String, Name> names = new HashMap<>();
    for (String text : anyEvent.names().subSet("event.", "event/")) {
      Name name = requireNonNull(anyEvent.name(text));
      names.put(
          text, Name.of(name.type(), frame -> frame.modelEvent == null ? null : name.read(frame)));
    }
    return names;
  }

  private EventExpression when(Yaml source, ModelScope values, Map<String, EventType> events) {
    List<Remark> found = new ArrayList<>();
    try {
      EventExpression when =
          EventExpression.ofModel(
              Source.of("", source.text("an event expression")), values, events, found);
      found.forEach(remark -> remarks.add(Formula.located(source, remark)));
      return when;
    } catch (SourceException e) {
      throw Formula.located(source, e);
    }
  }

  /** The frame's event under each of its names that a trigger awaits. */
  List<EventValue> forms(InstanceFrame frame) {
    List<EventValue> forms = List.of();
    for (Events.Declaration each : awaited) {
      if (frame.event().names.get(each.number())) {
        forms = forms.isEmpty() ? new ArrayList<>(2) : forms;
        forms.add(each.form().read(frame));
      }
    }
    return forms;
  }
}
