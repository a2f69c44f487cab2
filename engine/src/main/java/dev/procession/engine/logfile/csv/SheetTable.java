package dev.procession.engine.logfile.csv;

import static dev.procession.engine.event.RejectionReasons.quoted;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.ImportOption;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.logfile.workbook.Workbook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/**
 * The rows of a workbook's sheet.
 *
 * @param headerLine the number of the header's row
 */
record SheetTable(
    Workbook workbook, ImportOptions options, String sheet, long headerLine, HeaderColumns columns)
    implements Table {
  private static final int MOST_LISTED = 20;
  private static final Comparator<SheetTable> LIKELIHOOD =
      Comparator.comparing(SheetTable::columns, HeaderColumns.LIKELIHOOD);

  /** Takes the sheet that the user names, or else the only visible one that holds a log. */
  static SheetTable find(Workbook workbook, ImportOptions options) throws IOException {
    String named = options.sheet();
    List<SheetTable> tables = new ArrayList<>();
    for (String sheet :
        named == null ? workbook.visibleSheets() : List.of(named(workbook, named))) {
      tables.add(inSheet(workbook, sheet, options));
    }
    List<String> logs =
        tables.stream().filter(it -> it.columns.isComplete()).map(SheetTable::sheet).toList();
    if (logs.size() > 1) {
      throw new LogFileException(
          "Expected one sheet with a log, but found %d. Choose with %s among: %s",
          logs.size(), options.name(ImportOption.SHEET), listed(logs));
    }
    SheetTable best =
        tables.stream()
            .filter(table -> table.headerLine > 0)
            .max(LIKELIHOOD)
            .orElseThrow(
                () ->
                    new LogFileException(
                        "Expected a log, but found an empty %s.",
                        named == null ? "workbook" : "sheet"));
    try {
      best.columns.check();
    } catch (LogFileException e) {
      throw workbook.sheets().size() == 1
          ? e
          : new LogFileException(e, "%s. %s", e.getMessage(), best.choice());
    }
    return best;
  }

  @Override
  public String format() {
    return "XLSX";
  }

  @Override
  public boolean isVerbatim() {
    return false;
  }

  @Override
  public boolean suggestsDecimalPoints() {
    return false;
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (options.sheet() == null && workbook.sheets().size() > 1) {
      notes.add(choice());
    }
    if (headerLine > 1) {
      notes.add("The header is on line " + headerLine + "; what is above is skipped.");
    }
    return notes;
  }

  @Override
  public List<Cells> firstRows() throws IOException {
    List<Cells> rows = new ArrayList<>();
    workbook.forEachRow(
        sheet, MOST_TITLE_LINES + FIRST_ROWS, belowHeader((cells, line) -> rows.add(cells)));
    return rows;
  }

  @Override
  public void forEachRow(ObjLongConsumer<Cells> action) throws IOException {
    workbook.forEachRow(sheet, Long.MAX_VALUE, belowHeader(action));
  }

  private ObjLongConsumer<Cells> belowHeader(ObjLongConsumer<Cells> action) {
    List<String> header = new ArrayList<>();
    return (cells, line) -> {
      if (line == headerLine) {
        header.addAll(cells.texts());
      } else if (line > headerLine && !cells.texts().equals(header)) {
        action.accept(cells, line);
      }
    };
  }

  private String choice() {
    return "The sheet %s is read; %s chooses among %s."
        .formatted(quoted(sheet), options.name(ImportOption.SHEET), listed(workbook.sheets()));
  }

  /** The first row that has the columns of a log, or else the likeliest. */
  private static SheetTable inSheet(Workbook workbook, String sheet, ImportOptions options)
      throws IOException {
    List<SheetTable> tables = new ArrayList<>();
    workbook.forEachRow(
        sheet,
        MOST_TITLE_LINES + 1,
        (cells, line) ->
            tables.add(
                new SheetTable(
                    workbook, options, sheet, line, new HeaderColumns(cells.texts(), options))));
    return tables.stream()
        .filter(table -> table.columns.isComplete())
        .findFirst()
        .or(() -> tables.stream().max(LIKELIHOOD))
        .orElse(new SheetTable(workbook, options, sheet, 0, new HeaderColumns(List.of(), options)));
  }

  /** A sheet by its name, or by its place from 1. */
  private static String named(Workbook workbook, String name) {
    List<String> sheets = workbook.sheets();
    Integer place = Ints.tryParse(name.strip());
    return Stream.concat(
            sheets.stream().filter(sheet -> sheet.strip().equalsIgnoreCase(name.strip())),
            place == null || place < 1 ? Stream.empty() : sheets.stream().skip(place - 1L))
        .findFirst()
        .orElseThrow(
            () ->
                new LogFileException(
                    "Expected the sheet %s, but found: %s", quoted(name), listed(sheets)));
  }

  private static String listed(List<String> sheets) {
    return sheets.stream().limit(MOST_LISTED).map(sheet -> quoted(sheet)).collect(joining(", "));
  }
}
