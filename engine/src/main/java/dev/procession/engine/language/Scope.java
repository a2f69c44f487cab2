package dev.procession.engine.language;

import dev.procession.engine.language.value.Type;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The names that a model's expression may use.
 *
 * @param <F> what the expression is later evaluated on
 */
public interface Scope<F> {
  /** A name's type, and how to get its value: of that type's Java class, or null if absent. */
  record Variable<F>(Type type, Function<F, @Nullable Object> getter) {}

  /**
   * Finds a name such as {@code total} or {@code event.price}, or gives null. For {@code a.b} the
   * scope is asked for {@code a.b} first and then for {@code a}.
   */
  @Nullable Variable<F> find(String name);

  /** The names to offer when one is not found. */
  default Collection<String> names() {
    return List.of();
  }
}
