package dev.procession.engine.language.value;

import com.google.common.base.Suppliers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The name and fields of an event type. Types are equal when their names and fields are, at every
 * depth, whichever program declared them. The fields are given after construction, since they may
 * refer to the type itself; from then on it is immutable.
 */
public final class EventType {
  public record Field(String name, Type type) {}

  private final String name;
  private final Type type;
  private List<Field> fields = List.of();
  private Map<String, Integer> indexes = Map.of();
  private boolean flat = true;
  private final Supplier<String> layout = Suppliers.memoize(() -> TypeLayouts.describe(this));

  public EventType(String name) {
    this.name = name;
    type = new Type(Type.Kind.EVENT, List.of(), this);
  }

  public EventType(String name, List<Field> fields) {
    this(name);
    define(fields);
  }

  public void define(List<Field> all) {
    fields = List.copyOf(all);
    indexes = new HashMap<>();
    for (Field field : all) {
      indexes.put(field.name(), indexes.size());
    }
    flat =
        all.stream()
            .allMatch(field -> field.type().isPrimitive() || field.type().is(Type.Kind.CONTEXT));
  }

  /** The name with its package. */
  public String name() {
    return name;
  }

  /** A type's name without its package. */
  public static String lastName(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  public Type type() {
    return type;
  }

  public List<Field> fields() {
    return fields;
  }

  /** The position of a field, or -1. */
  public int indexOf(String field) {
    return indexes.getOrDefault(field, -1);
  }

  /** Whether all its fields are immutable, so that a shallow copy is a deep one. */
  public boolean isFlat() {
    return flat;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof EventType that
            && name.equals(that.name)
            && layout().equals(that.layout()));
  }

  /**
   * The encoded name and fields, one byte to a character. Call it only after every event type that
   * the fields lead to has been defined.
   */
  String layout() {
    return layout.get();
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }
}
