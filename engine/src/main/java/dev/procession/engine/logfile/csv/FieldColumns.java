package dev.procession.engine.logfile.csv;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.procession.engine.logfile.row.CellText;
import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.RowFields;
import dev.procession.engine.logfile.time.DayOrder;
import dev.procession.engine.logfile.time.PlaceholderDates;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of a table that have no role, and so become fields. */
final class FieldColumns {
  /** How pm4py and Disco mark the columns of a case. */
  private static final String CASE_PREFIX = "case:|\\(case\\) ";

  private final Table table;
  private final ImportOptions options;
  private final boolean verbatim;
  private final List<FieldColumn> fields = new ArrayList<>();

  FieldColumns(Table table, ImportOptions options) {
    this.table = table;
    this.options = options;
    verbatim = table.isVerbatim();
    HeaderColumns columns = table.columns();
    List<String> names = columns.names();
    // ProM writes "case concept:name", and its other case columns in the same way.
    boolean spaced = names.contains("case concept:name");
    Pattern ofCase =
        Pattern.compile("(?is)(?:" + CASE_PREFIX + (spaced ? "|case " : "") + ")\\s*(.+)");
    Multiset<String> used = HashMultiset.create();
    for (int index = 0; index < names.size(); index++) {
      if (!columns.roles().containsValue(index)) {
        String header = names.get(index).isEmpty() ? "column " + (index + 1) : names.get(index);
        int before = used.add(header, 1);
        String name = before == 0 ? header : header + " (" + (before + 1) + ")";
        Matcher prefixed = ofCase.matcher(name);
        fields.add(
            prefixed.matches()
                ? new FieldColumn(index, prefixed.group(1), true, verbatim, options)
                : new FieldColumn(index, name, false, verbatim, options));
      }
    }
  }

  boolean hasCaseColumns() {
    return fields.stream().anyMatch(column -> column.ofCase);
  }

  void see(Cells cells, long line) {
    for (FieldColumn column : fields) {
      String cell = cell(cells, column);
      if (cells.kind(column.index) == Cells.Kind.NUMBER && cell != null) {
        column.seeNumberCell();
      } else if (cell != null && cells.kind(column.index) != Cells.Kind.JSON) {
        column.see(cell, line);
      }
    }
  }

  /** The order of day and month, if the columns of times that show one agree. */
  Optional<DayOrder> dayOrder() {
    return only(
        fields.stream()
            .filter(FieldColumn::holdsTimes)
            .flatMap(column -> column.dayOrder.order().stream())
            .collect(Collectors.toSet()));
  }

  /** Settles how each column is read, once all rows are seen. */
  void settle(@Nullable DayOrder order, PlaceholderDates ofEvents, Consumer<String> notes) {
    Optional<DecimalMark> given = Optional.ofNullable(options.decimal()).map(DecimalMark::of);
    Optional<DecimalMark> ofFile =
        only(
            fields.stream()
                .filter(FieldColumn::holdsNumbers)
                .flatMap(column -> column.provenMarks.keySet().stream())
                .collect(Collectors.toSet()));
    for (FieldColumn column : fields) {
      if (verbatim) {
        column.settleNumbers(DecimalMark.PLAIN, notes);
      } else {
        Optional<DecimalMark> mark =
            given.or(() -> only(column.provenMarks.keySet())).or(() -> ofFile);
        column.settleNumbers(
            mark.isPresent()
                ? mark.get()
                : column.customaryMark(table.suggestsDecimalPoints(), notes),
            notes);
        column.settleTimes(order, ofEvents, notes);
        column.noteMismatches(notes);
      }
    }
  }

  /** What was assumed in the rows that have been read. */
  List<String> notes() {
    return fields.stream().flatMap(column -> column.placeholderNote().stream()).toList();
  }

  /** The row's own fields, or those of its case. */
  RowFields read(Cells cells, boolean ofCase) {
    RowFields values = new RowFields();
    for (FieldColumn column : fields) {
      String cell = column.ofCase == ofCase ? cell(cells, column) : null;
      if (cell != null && cells.kind(column.index) == Cells.Kind.JSON) {
        values.put(column.name, cell);
      } else if (cell != null) {
        boolean text = table.columns().isExported() && CellText.isGuarded(cells.get(column.index));
        String json =
            text
                ? RowFields.quote(cell)
                : column.read(cell, cells.kind(column.index) == Cells.Kind.NUMBER);
        if (json != null) {
          values.put(column.name, json);
        }
      }
    }
    return values;
  }

  /** A hash of what the row says about its case. */
  int caseHash(Cells cells) {
    int hash = 0;
    for (FieldColumn column : fields) {
      String cell = column.ofCase ? cell(cells, column) : null;
      hash = 1_000_003 * hash + (cell == null ? 0 : cell.hashCode());
    }
    return hash;
  }

  private @Nullable String cell(Cells cells, FieldColumn column) {
    String cell = table.columns().text(cells.get(column.index));
    return options.isMissing(cell) ? null : cell;
  }

  private static <T> Optional<T> only(Set<T> found) {
    return found.size() == 1 ? found.stream().findFirst() : Optional.empty();
  }
}
