package dev.procession.ejb.store;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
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

  /**
   * All items of a list. The first page is fetched at once, and each further one when it is
   * reached.
   */
  public static <T> Iterable<T> all(int limit, Function<Paging, Page<T>> pages) {
    Page<T> first = pages.apply(new Paging(limit, null));
    Iterable<List<T>> all =
        () ->
            new AbstractIterator<List<T>>() {
              private @Nullable Page<T> last;

              @Override
              protected @Nullable List<T> computeNext() {
                if (last != null && last.next() == null) {
                  return endOfData();
                }
                last = last == null ? first : pages.apply(new Paging(limit, last.next()));
                return last.items();
              }
            };
    return Iterables.concat(all);
  }
}
