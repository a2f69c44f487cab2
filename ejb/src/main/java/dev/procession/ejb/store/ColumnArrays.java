package dev.procession.ejb.store;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns rows into the arrays, one for each column, that a statement takes apart with {@code
 * unnest}.
 */
public final class ColumnArrays<T> {
  private final List<T> rows;

  public ColumnArrays(Collection<T> rows) {
    this.rows = List.copyOf(rows);
  }

  public long[] numbers(ToLongFunction<T> column) {
    long[] numbers = new long[rows.size()];
    Arrays.setAll(numbers, i -> column.applyAsLong(rows.get(i)));
    return numbers;
  }

  public @Nullable String[] texts(Function<T, @Nullable String> column) {
    @Nullable String[] texts = new String[rows.size()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = column.apply(rows.get(i));
    }
    return texts;
  }

  public byte[][] bytes(Function<T, byte[]> column) {
    byte[][] bytes = new byte[rows.size()][];
    Arrays.setAll(bytes, i -> column.apply(rows.get(i)));
    return bytes;
  }

  /** For the SQL function {@code from_micros}. */
  public @Nullable Long[] times(Function<T, @Nullable Instant> column) {
    @Nullable Long[] times = new Long[rows.size()];
    for (int i = 0; i < times.length; i++) {
      Instant time = column.apply(rows.get(i));
      times[i] = time == null ? null : Sql.micros(time);
    }
    return times;
  }
}
