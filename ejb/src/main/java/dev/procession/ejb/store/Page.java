package dev.procession.ejb.store;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One part of a list.
 *
 * @param next the cursor that leads to the following part, or null after the last
 */
public record Page<T>(List<T> items, @Nullable String next) {

  /** The same page with each item translated. */
  public <R> Page<R> map(Function<T, R> translation) {
    return new Page<>(items.stream().map(translation).toList(), next);
  }
}
