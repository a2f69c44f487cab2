package dev.procession.engine.kpi;

import com.google.common.collect.ImmutableListMultimap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a measure is made of that has no cells, and so is read from the facts.
 *
 * @param shares the model's measure whose shares it takes, if any
 * @param of otherwise the value or field that it aggregates, at the instance's start; null to count
 * @param filters the parameters of each filter that the instances must meet. They stay apart, since
 *     two {@code in} of one name in one filter would widen it.
 */
public record AdHoc(
    @Nullable Measure shares,
    @Nullable String of,
    List<ImmutableListMultimap<String, String>> filters) {
  /** With one filter, which may be empty. */
  public AdHoc(
      @Nullable Measure shares, @Nullable String of, ImmutableListMultimap<String, String> filter) {
    this(shares, of, filter.isEmpty() ? List.of() : List.of(filter));
  }

  /** The same under one more filter. */
  public AdHoc and(ImmutableListMultimap<String, String> filter) {
    return new AdHoc(shares, of, Stream.concat(filters.stream(), Stream.of(filter)).toList());
  }
}
