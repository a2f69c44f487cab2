package dev.procession.engine.logfile.row;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.RejectionReasons;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row of a table or an event of a trace, with its times read. It has at least one of them.
 *
 * @param cells the text of each role that is not absent
 * @param alone whether, if it is a {@code complete}, it pairs with no start
 */
public record Row(
    Map<ColumnRole, String> cells,
    String instance,
    @Nullable Instant start,
    @Nullable Instant time,
    boolean alone) {
  /** No time or number can be spelled so, which makes it safe to take these as absent unasked. */
  private static final Set<String> PLACEHOLDERS =
      Set.of("na", "n/a", "#n/a", "nat", "null", "none", "-", "\\n");

  /** Whether the text in a column of times or numbers says that there is none. */
  public static boolean isPlaceholder(String text) {
    return text.length() <= 4 && PLACEHOLDERS.contains(Ascii.toLowerCase(text));
  }

  /** This row, if it is a {@code complete}, as an event that pairs with no start. */
  public Row asInstant() {
    return new Row(cells, instance, start, time, true);
  }

  /** Whether Procession exported it, so that each cell means just what it says. */
  static boolean isExported(Map<ColumnRole, String> cells) {
    return cells.containsKey(ColumnRole.ID);
  }

  /** The time of its first event. */
  public Instant earliest() {
    return start == null ? requireNonNull(time) : start;
  }

  static InvalidEventException mismatch(String expected, @Nullable String found) {
    return RejectionReasons.expected(expected, RejectionReasons.quoted(found));
  }
}
