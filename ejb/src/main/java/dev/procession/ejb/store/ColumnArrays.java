package dev.procession.ejb.store;

import java.time.Instant;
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
    return rows.stream().mapToLong(column).toArray();
  }

  public @Nullable String[] texts(Function<T, @Nullable String> column) {
    return rows.stream().map(column).toArray(String[]::new);
  }

  public byte[][] bytes(Function<T, byte[]> column) {
    return rows.stream().map(column).toArray(byte[][]::new);
  }

  /** For the SQL function {@code from_micros}. */
  public @Nullable Long[] times(Function<T, @Nullable Instant> column) {
    return rows.stream()
        .map(column)
        .map(t -> t == null ? null : Sql.micros(t))
        .toArray(Long[]::new);
  }
}
