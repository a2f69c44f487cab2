package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.language.DurationKind;
import dev.procession.engine.language.Scope;
import dev.procession.engine.language.WorkingClock;
import dev.procession.engine.language.value.Type;
import dev.procession.engine.model.calendar.WorkingCalendar;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names that an expression may use, such as {@code total} and {@code event.price}. */
final class ModelScope implements Scope<InstanceFrame> {
  static final ModelScope EMPTY =
      new ModelScope(List.of(), WorkingValues.NONE, DurationKind.NONE, Set.of());

  /** Earlier layers hide later ones. */
  private final List<Map<String, Name>> layers;

  private final WorkingValues working;
  private final DurationKind wanted;
  private final Set<String> durations;

  private ModelScope(
      List<Map<String, Name>> layers,
      WorkingValues working,
      DurationKind wanted,
      Set<String> durations) {
    this.durations = durations;
    this.layers = layers;
    this.working = working;
    this.wanted = wanted;
  }

  /** This scope in a model that has these values in working time. */
  ModelScope with(WorkingValues values) {
    return new ModelScope(layers, values, wanted, durations);
  }

  /** This scope in a model whose metrics of these names are numbers of seconds. */
  ModelScope withDurations(Set<String> metrics) {
    return new ModelScope(layers, working, wanted, metrics);
  }

  /** This scope for an expression that gives a metric its value. */
  ModelScope forValueOf(String metric) {
    return new ModelScope(layers, working, durationKind(metric), durations);
  }

  /** This scope with more names, which hide those that it has. */
  ModelScope with(Map<String, Name> names) {
    List<Map<String, Name>> more = new ArrayList<>(layers);
    more.add(0, names);
    return new ModelScope(more, working, wanted, durations);
  }

  /** This scope with only some of its names. */
  ModelScope only(Predicate<String> kept) {
    return new ModelScope(
        layers.stream().map(layer -> Maps.filterKeys(layer, kept::test)).toList(),
        working,
        wanted,
        durations);
  }

  @Nullable Name name(String name) {
    return layers.stream()
        .map(layer -> layer.get(name))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** Durations are kept as exact decimals, but in the language seconds are floats. */
  @Override
  public @Nullable Variable<InstanceFrame> find(String text) {
    Name name = name(text);
    if (name == null) {
      return null;
    }
    return name.isDuration()
        ? new Variable<>(
            Type.FLOAT,
            frame -> name.read(frame) instanceof Number seconds ? seconds.doubleValue() : null)
        : new Variable<>(typeOf(name.type()), name.reader());
  }

  /** A name that it has, as filters and pages know it. */
  Column column(String text) {
    Name name = requireNonNull(name(text));
    return new Column(
        text,
        name.kind(),
        working.basis().withWorking(working.lengths().contains(name)),
        durations.contains(text));
  }

  WorkingValues working() {
    return working;
  }

  @Override
  public @Nullable WorkingClock calendar() {
    WorkingCalendar calendar = working.calendar();
    return calendar == null ? null : new CalendarClock(calendar);
  }

  @Override
  public DurationKind durationKind(String text) {
    Name name = name(text);
    return name == null ? DurationKind.NONE : working.kindOf(name);
  }

  @Override
  public DurationKind wanted() {
    return wanted;
  }

  /** For a primitive type of the language. */
  static ValueType valueTypeOf(Type type) {
    return ValueType.valueOf(type.kind().name());
  }

  static Type typeOf(ValueType type) {
    return switch (type) {
      case STRING -> Type.STRING;
      case INTEGER -> Type.INTEGER;
      case DECIMAL -> Type.DECIMAL;
      case FLOAT -> Type.FLOAT;
      case BOOLEAN -> Type.BOOLEAN;
      case TIME -> Type.TIME;
    };
  }

  @Override
  public SortedSet<String> names() {
    SortedSet<String> names = new TreeSet<>();
    layers.forEach(layer -> names.addAll(layer.keySet()));
    return names;
  }
}
