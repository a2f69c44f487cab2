package dev.procession.engine.logfile.csv;

import dev.procession.api.Event;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.RejectionReasons;
import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.ColumnRole;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogBytes;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.logfile.row.LogLayout;
import dev.procession.engine.logfile.row.LogReader;
import dev.procession.engine.logfile.row.Row;
import dev.procession.engine.logfile.row.RowEvents;
import dev.procession.engine.logfile.row.RowFields;
import dev.procession.engine.logfile.row.RowSink;
import dev.procession.engine.logfile.row.Rows;
import dev.procession.engine.logfile.row.Rows.Dayless;
import dev.procession.engine.logfile.time.DayOrder;
import dev.procession.engine.logfile.time.PlaceholderDates;
import dev.procession.engine.logfile.time.TimeFormat;
import dev.procession.engine.logfile.typed.TypedRows;
import dev.procession.engine.logfile.workbook.Workbook;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A log in a table. Opening it reads the whole file once, to settle what single cells leave open
 * and to meet any fault that spoils the file before the first event is given out.
 */
public final class TableLog implements LogReader {

  private final ImportOptions options;
  private final Table table;
  private final HeaderColumns columns;
  private final FieldColumns fields;
  private final List<String> notes = new ArrayList<>();
  private final PlaceholderDates placeholders = new PlaceholderDates();
  private final Set<Integer> uncalculated = new TreeSet<>();
  private Rows rows;
  private long shortRows;
  private long firstShortRow;

  private TableLog(Table table, ImportOptions options) {
    this.options = options;
    this.table = table;
    columns = table.columns();
    fields = new FieldColumns(table, options);
    rows = new Rows(options, placeholders::includes);
  }

  /** Opens a file of separated values. */
  public static TableLog open(LogBytes bytes, ImportOptions options) throws IOException {
    return open(TextTable.find(bytes, options), options);
  }

  /** Opens a sheet of a workbook. */
  public static TableLog open(Workbook workbook, ImportOptions options) throws IOException {
    TimeFormat format = options.timeFormat().inWorkbook(workbook.dayZero());
    return open(SheetTable.find(workbook, options), options.with(format));
  }

  /**
   * Opens a Parquet file. Like a workbook, it has times that no format of the user's applies to.
   */
  public static TableLog open(TypedRows rows, ImportOptions options) throws IOException {
    TimeFormat format = options.timeFormat().inWorkbook(TimeFormat.Serial.DAY_ZERO);
    return open(TypedTable.of(rows, options), options.with(format));
  }

  private static TableLog open(Table table, ImportOptions options) throws IOException {
    HeaderColumns columns = table.columns();
    Set<Integer> vague = columns.vagueTimes();
    if (!vague.isEmpty()) {
      columns.ignoreAsTimes(ConstantColumns.among(vague, table));
    }
    List<Cells> first = table.firstRows();
    columns.takeDates(
        column -> first.stream().anyMatch(cells -> TimeOfDay.is(cells.get(column).strip())));
    TableLog log = new TableLog(table, options);
    log.survey();
    return log;
  }

  @Override
  public LogLayout layout() {
    Map<ColumnRole, String> taken = new EnumMap<>(ColumnRole.class);
    columns.roles().forEach((role, index) -> taken.put(role, columns.names().get(index)));
    return LogLayout.of(
        table.format(),
        taken,
        Stream.of(notes, rows.notes(), fields.notes()).flatMap(List::stream).toList());
  }

  @Override
  public void read(RowSink sink) throws IOException {
    boolean hasCase = fields.hasCaseColumns();
    FirstRows firstRows = hasCase ? findFirstRows() : new FirstRows(options);
    RowEvents events = new RowEvents(options);
    Function<Cells, List<Event>> eventsOf =
        cells -> {
          Row row = row(cells);
          boolean carries = hasCase && firstRows.carriesCase(row, fields.caseHash(cells));
          RowFields ofCase = carries ? fields.read(cells, true) : new RowFields();
          return events.of(row, fields.read(cells, false), ofCase);
        };
    table.forEachRow((cells, line) -> sink.row(line, () -> eventsOf.apply(cells)));
  }

  private void survey() throws IOException {
    TimeSurvey times = new TimeSurvey(options, placeholders);
    IdSurvey ids = new IdSurvey(table, options);
    int named = columns.names().size();
    // A sheet has no cells where a row ends in empty ones.
    boolean endsNamed = table instanceof TextTable && !columns.names().get(named - 1).isEmpty();
    table.forEachRow(
        (cells, line) -> {
          if (hasExtraCells(cells)) {
            return;
          }
          seeFormulas(cells, line);
          Map<ColumnRole, String> roles = roles(cells);
          ids.see(roles.get(ColumnRole.INSTANCE), line);
          times.see(roles.get(ColumnRole.START), line);
          times.see(roles.get(ColumnRole.TIME), line);
          if (roles.containsKey(ColumnRole.TYPE)) {
            fields.see(cells, line);
            if (endsNamed && cells.size() < named && shortRows++ == 0) {
              firstShortRow = line;
            }
          }
        });
    notes.addAll(columns.notes());
    notes.addAll(table.notes());
    ids.settle(notes::add);
    if (shortRows > 0) {
      notes.add(
          "Rows with fewer cells than the header: %d, the first on line %d. Their last cells count as empty."
              .formatted(shortRows, firstShortRow));
    }
    Optional<DayOrder> elsewhere = fields.dayOrder();
    TimeFormat format = times.settle(elsewhere, notes::add);
    rows = new Rows(options.with(format), placeholders::includes);
    fields.settle(
        format.order() == null ? elsewhere.orElse(null) : format.order(), placeholders, notes::add);
  }

  /** A script that writes a workbook leaves the results of its formulas to a spreadsheet. */
  private void seeFormulas(Cells cells, long line) {
    int width = Math.min(cells.kinds().size(), columns.names().size());
    for (int column = 0; column < width; column++) {
      if (cells.kind(column) == Cells.Kind.UNCALCULATED && uncalculated.add(column)) {
        String problem =
            ("The column %s has formulas without a saved result, the first on line %d. Open the"
                    + " workbook in a spreadsheet and save it, to have them calculated.")
                .formatted(RejectionReasons.quoted(columns.names().get(column)), line);
        if (columns.roles().containsValue(column)) {
          throw new LogFileException("%s", problem);
        }
        notes.add(problem);
      }
    }
  }

  private FirstRows findFirstRows() throws IOException {
    FirstRows firstRows = new FirstRows(options);
    table.forEachRow(
        (cells, line) -> {
          try {
            firstRows.see(row(cells), fields.caseHash(cells));
          } catch (InvalidEventException bad) {
            // It is reported when its turn comes.
          }
        });
    return firstRows;
  }

  private Row row(Cells cells) {
    if (hasExtraCells(cells)) {
      throw new InvalidEventException(
          "Expected %d cells, but found %d; a cell that holds the separator needs quotes"
              .formatted(columns.names().size(), cells.size()));
    }
    Row row = rows.read(roles(cells), dayless(cells));
    // Here a row is a whole step, so a row without a start must not pair with another's.
    return columns.roles().containsKey(ColumnRole.START) && row.start() == null
        ? row.asInstant()
        : row;
  }

  /** Where one date serves both times, it is the start's unless its column says otherwise. */
  private Dayless dayless(Cells cells) {
    Map<ColumnRole, Integer> roles = columns.roles();
    Integer date = roles.get(ColumnRole.DATE);
    Integer end = roles.get(ColumnRole.TIME);
    if (date == null
        || end == null
        || !roles.containsKey(ColumnRole.START)
        || !date.equals(roles.getOrDefault(ColumnRole.START_DATE, date))
        || !TimeOfDay.is(columns.text(cells.get(end)))) {
      return Dayless.NEITHER;
    }
    return columns.isNamedAsEnd(date) ? Dayless.START : Dayless.END;
  }

  private boolean hasExtraCells(Cells cells) {
    int width = columns.names().size();
    // In a sheet, what stands beside the table cannot have shifted its cells.
    return table instanceof TextTable
        && cells.size() > width
        && !cells.texts().stream().skip(width).allMatch(String::isBlank);
  }

  private Map<ColumnRole, String> roles(Cells cells) {
    Map<ColumnRole, String> texts = new EnumMap<>(ColumnRole.class);
    columns
        .roles()
        .forEach(
            (role, index) -> {
              String text = columns.text(cells.get(index));
              if (!options.isMissing(role, text)) {
                texts.put(role, text);
              }
            });
    String date = texts.get(ColumnRole.DATE);
    if (date != null) {
      texts.computeIfPresent(ColumnRole.TIME, (role, time) -> TimeOfDay.on(date, time));
    }
    String startDate =
        columns.roles().containsKey(ColumnRole.START_DATE)
            ? texts.get(ColumnRole.START_DATE)
            : date;
    if (startDate != null) {
      texts.computeIfPresent(ColumnRole.START, (role, time) -> TimeOfDay.on(startDate, time));
    }
    return texts;
  }
}
