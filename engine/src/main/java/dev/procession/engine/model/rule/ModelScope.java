package dev.procession.engine.model.rule;

import dev.procession.engine.field.ValueType;
import dev.procession.engine.language.Scope;
import dev.procession.engine.language.value.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The names that an expression may use, such as {@code total} and {@code event.price}. */
final class ModelScope implements Scope<InstanceFrame> {
  static final ModelScope EMPTY = new ModelScope(List.of());

  /** Earlier layers hide later ones. */
  private final List<Map<String, Name>> layers;

  private ModelScope(List<Map<String, Name>> layers) {
    this.layers = layers;
  }

  /** This scope with more names, which hide those that it has. */
  ModelScope with(Map<String, Name> names) {
    List<Map<String, Name>> more = new ArrayList<>(layers);
    more.add(0, names);
    return new ModelScope(more);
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
