package dev.procession.engine.logfile.csv;

import static dev.procession.engine.event.RejectionReasons.quoted;

import com.carrotsearch.hppc.LongHashSet;
import dev.procession.engine.logfile.row.ColumnRole;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.InstanceIds;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.logfile.row.RowEvents;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Sees a table's instance IDs, and refuses those that a spreadsheet or a script has spoiled. */
final class IdSurvey {
  /** A spreadsheet keeps so many digits of a number, and writes zeros for the rest. */
  private static final int DIGITS_KEPT = 15;

  private static final int HEAP_BYTES_EACH = 32;

  private final Table table;
  private final ImportOptions options;
  private String last = "";
  private boolean wholeNumbers;
  private boolean floats;
  private @Nullable String firstRounded;
  private @Nullable String firstLong;
  private boolean longEndInZeros = true;

  IdSurvey(Table table, ImportOptions options) {
    this.table = table;
    this.options = options;
  }

  void see(@Nullable String id, long line) {
    if (id == null || id.equals(last)) {
      return;
    }
    last = id;
    if (table.columns().isExported()) {
      // A process may have any ID, and its export must come back whole.
      if (firstRounded == null && InstanceIds.isRounded(id)) {
        firstRounded = quoted(id) + " on line " + line;
      }
      return;
    }
    if (!InstanceIds.isNumber(id)) {
      InstanceIds.check(id, line, options);
      floats |= InstanceIds.wholeNumberOf(id) != null;
      return;
    }
    wholeNumbers = true;
    if (id.length() > DIGITS_KEPT) {
      firstLong = firstLong == null ? quoted(id) + " on line " + line : firstLong;
      longEndInZeros &= id.chars().skip(DIGITS_KEPT).allMatch(digit -> digit == '0');
    }
  }

  void settle(Consumer<String> notes) throws IOException {
    if (wholeNumbers && floats) {
      refuseTwoSpellings();
    }
    if (firstRounded != null) {
      notes.accept(
          "If a spreadsheet has saved this export, it has rounded IDs such as %s, and joined cases."
              .formatted(firstRounded));
    }
    if (firstLong != null && longEndInZeros) {
      notes.accept(
          ("All long IDs, such as %s, have only zeros after their 15th digit. If a spreadsheet has"
                  + " rounded them, different cases share an ID.")
              .formatted(firstLong));
    }
  }

  /** Few files have both spellings, so only those pay for remembering their IDs. */
  private void refuseTwoSpellings() throws IOException {
    LongHashSet numbers = new LongHashSet();
    forEachId(
        (id, line) -> {
          if (InstanceIds.isNumber(id) && numbers.add(RowEvents.hash(id))) {
            options.checkFitsHeap(numbers.size(), HEAP_BYTES_EACH, "instances");
          }
        });
    forEachId(
        (id, line) -> {
          String number = InstanceIds.wholeNumberOf(id);
          if (number != null && numbers.contains(RowEvents.hash(number))) {
            throw new LogFileException(
                "Expected one spelling of each instance ID, but found both %s and, on line %d, %s."
                    + " They would be two instances. Write all IDs in one way.",
                quoted(number), line, quoted(id));
          }
        });
  }

  private void forEachId(ObjLongConsumer<String> action) throws IOException {
    int column = table.columns().roles().getOrDefault(ColumnRole.INSTANCE, 0);
    table.forEachRow((cells, line) -> action.accept(table.columns().text(cells.get(column)), line));
  }
}
