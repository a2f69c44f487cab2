package dev.procession.engine.forecast;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import java.util.Comparator;
import java.util.List;

/**
 * The {@link Outcome}s of earlier situations, in columns. They are numbered from the shortest to
 * the longest, so a set of them is sorted as it stands. Immutable.
 */
final class Examples {
  final int[] instances;
  final double[] gaps;
  final double[] lengths;
  final boolean[] open;

  /**
   * One example.
   *
   * @param instance a number from 0 on
   * @param started when that started, in seconds since 1970
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Row(int instance, long started, byte[] bins, Outcome outcome) {
    /** Of two of the same length, one that is still open lasts longer. */
    static final Comparator<Row> SHORTEST_FIRST =
        Comparator.comparingDouble((Row row) -> row.outcome().length())
            .thenComparing(row -> row.outcome().open());
  }

  Examples(List<Row> shortestFirst) {
    instances = shortestFirst.stream().mapToInt(Row::instance).toArray();
    gaps = shortestFirst.stream().mapToDouble(row -> row.outcome().gap()).toArray();
    lengths = shortestFirst.stream().mapToDouble(row -> row.outcome().length()).toArray();
    open = Booleans.toArray(Lists.transform(shortestFirst, row -> row.outcome().open()));
  }

  int size() {
    return lengths.length;
  }
}
