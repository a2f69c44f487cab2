package dev.procession.engine.language;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The event types that a program can name: its own, and the latest of each name from the programs
 * before it. Grows only while that program is compiled.
 */
final class TypeCatalog {
  final Names.Capability capability;
  private final Map<String, DeclaredType> byName = new HashMap<>();
  private final Map<String, Set<String>> byLastName = new HashMap<>();

  /** Also has the types that were declared again with other fields, which older types may hold. */
  private final Map<EventType, DeclaredType> byType = new LinkedHashMap<>();

  TypeCatalog(Names.Capability capability) {
    this.capability = capability;
  }

  TypeCatalog copy(Names.Capability newCapability) {
    TypeCatalog copy = new TypeCatalog(newCapability);
    byName.values().forEach(copy::name);
    copy.byType.putAll(byType);
    return copy;
  }

  void name(DeclaredType declared) {
    byName.put(declared.name, declared);
    byLastName
        .computeIfAbsent(EventType.lastName(declared.name), unused -> new TreeSet<>())
        .add(declared.name);
  }

  /** Makes a type's members known, once every type has its fields. */
  void complete(DeclaredType declared) {
    byType.remove(declared.event);
    byType.put(requireNonNull(declared.event), declared);
  }

  @Nullable DeclaredType named(String name) {
    return byName.get(name);
  }

  /** The full names that end in the given one. */
  Set<String> endingIn(String lastName) {
    return byLastName.getOrDefault(lastName, Set.of());
  }

  @Nullable DeclaredType of(Type type) {
    return type.is(Type.Kind.EVENT) ? byType.get(type.event()) : null;
  }

  /** Every type, oldest first. */
  List<EventType> types() {
    return List.copyOf(byType.keySet());
  }
}
