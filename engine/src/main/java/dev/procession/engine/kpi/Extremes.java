package dev.procession.engine.kpi;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The lowest or the highest values of an aggregate, each with its count. The invariant: no value
 * that is more extreme than the last one kept is missing. In a change, counts may be negative.
 */
final class Extremes {
  /** How many distinct values a cell above the blocks keeps. */
  private static final int KEPT = 16;

  private final Comparator<BigDecimal> order;
  private final NavigableMap<BigDecimal, Long> counts;

  /** In a change: the finer cells' changes that it includes, by reference to save copying. */
  private List<Extremes> parts = List.of();

  Extremes(Comparator<BigDecimal> mostExtremeFirst) {
    order = mostExtremeFirst;
    counts = new TreeMap<>(mostExtremeFirst);
  }

  void add(BigDecimal value, long count) {
    counts.merge(value, count, (a, b) -> a + b == 0 ? null : a + b);
  }

  /** Makes another change, which is complete, a part of this one. */
  void include(Extremes change) {
    if (!change.isEmpty()) {
      parts = parts.isEmpty() ? new ArrayList<>() : parts;
      parts.add(change);
    }
  }

  /** Adds the other's values up to a bound, or with none all of them. */
  private void addAll(Extremes other, @Nullable BigDecimal bound) {
    (bound == null ? other.counts : other.counts.headMap(bound, true)).forEach(this::add);
    other.parts.forEach(part -> addAll(part, bound));
  }

  /**
   * Takes in a change, as far as the invariant allows.
   *
   * @param total how many values the aggregate had before
   */
  void apply(Extremes change, long total) {
    if (size() == total) {
      addAll(change, null);
    } else if (!counts.isEmpty()) {
      addAll(change, counts.lastKey());
    }
  }

  /** Becomes the extremes of two aggregates together, given how many values each has. */
  void unite(long total, Extremes other, long otherTotal) {
    BigDecimal bound = bound(total);
    BigDecimal otherBound = other.bound(otherTotal);
    if (bound == null || (otherBound != null && order.compare(otherBound, bound) < 0)) {
      bound = otherBound;
    }
    addAll(other, bound);
    if (bound != null) {
      counts.tailMap(bound, false).clear();
    }
    trim();
  }

  void replaceWith(Extremes other) {
    counts.clear();
    counts.putAll(other.counts);
  }

  void trim() {
    while (counts.size() > KEPT) {
      counts.pollLastEntry();
    }
  }

  boolean isEmpty() {
    return counts.isEmpty() && parts.isEmpty();
  }

  @Nullable BigDecimal first() {
    return counts.isEmpty() ? null : counts.firstKey();
  }

  void write(StateWriter out) {
    out.number(counts.size());
    counts.forEach(
        (value, count) -> {
          out.decimal(value);
          out.number(count);
        });
  }

  void read(StateReader in) {
    for (int left = in.count(); left > 0; left--) {
      counts.put(in.decimal(), in.number());
    }
  }

  /** The value past which nothing is known, or null where all values are kept. */
  private @Nullable BigDecimal bound(long total) {
    return counts.isEmpty() || size() == total ? null : counts.lastKey();
  }

  private long size() {
    long size = 0;
    for (long count : counts.values()) {
      size += count;
    }
    return size;
  }
}
