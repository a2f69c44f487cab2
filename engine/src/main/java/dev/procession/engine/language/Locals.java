package dev.procession.engine.language;

import dev.procession.engine.language.syntax.Place;
import dev.procession.engine.language.value.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The local variables of an action or of a listener's action, while it is checked. A listener gets
 * a copy of each enclosing variable that it uses.
 */
final class Locals {
  /** Stands for a name that only some branches of an event expression set. */
  static final Term UNCERTAIN = new Term.Constant(Type.NOTHING, "");

  /** The enclosing variables that a listener uses, and the slots of their copies. */
  final List<Term> originals = new ArrayList<>();

  final List<Integer> copies = new ArrayList<>();
  private final @Nullable Locals enclosing;
  private final Map<String, Term> copied = new HashMap<>();
  private final Deque<Map<String, Term>> blocks = new ArrayDeque<>();
  private int size;

  Locals(@Nullable Locals enclosing) {
    this.enclosing = enclosing;
    blocks.push(new LinkedHashMap<>());
  }

  int size() {
    return size;
  }

  /** Checks something in a block of its own. */
  <T> T inBlock(Supplier<T> check) {
    blocks.push(new LinkedHashMap<>());
    T result = check.get();
    blocks.pop();
    return result;
  }

  /** Adds a variable. One with an empty name cannot be referred to. */
  Term.Local declare(Place place, String name, Type type) {
    Term.Local local = new Term.Local(type, size++);
    if (!name.isEmpty()) {
      define(place, name, local);
    }
    return local;
  }

  void define(Place place, String name, Term term) {
    if (blocks.element().put(name, term) != null) {
      throw DeclaredType.declaredTwice(place, name);
    }
  }

  @Nullable Term find(String name) {
    for (Map<String, Term> block : blocks) {
      Term term = block.get(name);
      if (term != null) {
        return term;
      }
    }
    Term term = enclosing == null ? null : enclosing.find(name);
    return term instanceof Term.Local ? copied.computeIfAbsent(name, unused -> copy(term)) : term;
  }

  private Term copy(Term original) {
    originals.add(original);
    copies.add(size);
    return new Term.Local(original.type(), size++);
  }

  Stream<String> names() {
    return Stream.concat(
        blocks.stream().flatMap(block -> block.keySet().stream()),
        enclosing == null ? Stream.empty() : enclosing.names());
  }
}
