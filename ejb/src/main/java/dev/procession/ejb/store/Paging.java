package dev.procession.ejb.store;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Ints;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which part of a list is wanted. A cursor holds the sort key of the last item that was handed out,
 * so a late page costs no more than the first, and new items do not shift it.
 */
public record Paging(int limit, @Nullable String cursor) {
  /** For lists that are short by a limit of their own. */
  public static final Paging WHOLE = new Paging(10_000, null);

  private static final BaseEncoding ENCODING = BaseEncoding.base64Url().omitPadding();

  /** No ID or name holds a control character. */
  private static final String SEPARATOR = "\n";

  /** The sort key that the wanted items follow, or null for the first page. */
  public <K> @Nullable K after(Function<List<String>, K> reader) {
    if (cursor == null) {
      return null;
    }
    try {
      String key = new String(ENCODING.decode(cursor), UTF_8);
      checkArgument(key.indexOf('\0') < 0);
      return reader.apply(Splitter.on(SEPARATOR).splitToList(key));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
      throw new InvalidCursorException(e);
    }
  }

  /** The number that the wanted items follow, in a list that is sorted by one number. */
  public long afterNumber(long first) {
    Long number = after(key -> Long.valueOf(key.get(0)));
    return number == null ? first : number;
  }

  /** Takes the rows after the cursor, of which one beyond the limit shows that more are to come. */
  public <T> Page<T> cut(List<T> rows, Function<T, List<?>> sortKey) {
    return rows.size() <= limit
        ? new Page<>(rows, null)
        : new Page<>(rows.subList(0, limit), cursorAt(sortKey.apply(rows.get(limit - 1))));
  }

  /** Takes the wanted part of a list that is all in memory. */
  public <T> Page<T> slice(List<T> all) {
    int from = Ints.constrainToRange(Ints.saturatedCast(afterNumber(0)), 0, all.size());
    int to = Math.min(from + limit, all.size());
    return new Page<>(all.subList(from, to), to == all.size() ? null : cursorAt(List.of(to)));
  }

  private static String cursorAt(List<?> sortKey) {
    return ENCODING.encode(Joiner.on(SEPARATOR).join(sortKey).getBytes(UTF_8));
  }
}
