package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.procession.engine.language.EventExpression;
import dev.procession.engine.language.syntax.Remark;
import dev.procession.engine.language.syntax.Source;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.model.calendar.WorkingCalendar;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.monitor.Micros;
import dev.procession.engine.pattern.Due;
import java.time.Duration;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A model's {@code triggers}. Immutable. */
final class Triggers {
  /** In the order written, as are those that have only an {@code if}. */
  final List<Trigger> withWhen = new ArrayList<>();

  final List<Trigger> withoutWhen = new ArrayList<>();

  /** The event types whose descriptions stored state leaves out. */
  final List<EventType> types;

  final List<Remark> remarks = new ArrayList<>();
  private final List<Events.Declaration> awaited;

  Triggers(
      List<Trigger.Declared> declared,
      SlotLayout layout,
      Events events,
      ZoneId zone,
      @Nullable WorkingCalendar calendar) {
    Map<String, EventType> named =
        Maps.transformValues(events.declarations(), each -> each.form().type());
    ModelScope values = layout.scope();
    ModelScope scope =
        declared.isEmpty() ? values : values.with(ofPresentEvent(events.scopeOfAnyEvent()));
    Set<EventType> used = new HashSet<>();
    for (Trigger.Declared each : declared) {
      EventExpression when =
          each.definition().has("when")
              ? when(each.definition().get("when"), values, named, calendar)
              : null;
      (when == null ? withoutWhen : withWhen)
          .add(new Trigger(each, when, scope, layout.values(), zone));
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

  private EventExpression when(
      Yaml source,
      ModelScope values,
      Map<String, EventType> events,
      @Nullable WorkingCalendar calendar) {
    List<Remark> found = new ArrayList<>();
    try {
      EventExpression when =
          EventExpression.ofModel(
              Source.of("", source.text("an event expression")),
              values,
              events,
              calendar == null ? null : (now, count, unit) -> after(calendar, now, count, unit),
              found);
      found.forEach(remark -> remarks.add(Formula.located(source, remark)));
      return when;
    } catch (SourceException e) {
      throw Formula.located(source, e);
    }
  }

  private static long after(WorkingCalendar calendar, long now, double count, double unitSeconds) {
    long micros =
        Due.after(0, count * calendar.secondsIn(Duration.ofMillis(Math.round(unitSeconds * 1000))));
    return Micros.of(calendar.plus(Micros.toInstant(now), Duration.of(micros, ChronoUnit.MICROS)));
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
