package dev.procession.engine.logfile.workbook;

import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.Cells.Kind;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * An .xlsx workbook. Its rows are streamed, and its dates and times are given as in ISO 8601. For
 * one thread.
 */
public final class Workbook implements Closeable {
  /** The entry by which a zip archive shows that it is a workbook. */
  public static final String MAIN_PART = "xl/workbook.xml";

  /** A spreadsheet keeps 15 digits, and what it writes beyond them is the noise of binary. */
  private static final MathContext KEPT = new MathContext(15);

  private static final int LONGEST_NUMBER = 60;

  /** How a workbook writes a character that XML cannot hold, such as a carriage return. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final ReadableWorkbook book;
  private final boolean uncalculated;
  private final Map<Integer, NumberStyle> styles = new HashMap<>();
  private long rowsInSheet = 1;
  private volatile double progress;

  private Workbook(ReadableWorkbook book, boolean uncalculated) {
    this.uncalculated = uncalculated;
    this.book = book;
  }

  public static Workbook open(Path file, ImportOptions options) throws IOException {
    WorkbookParts parts = WorkbookParts.of(file, options);
    try {
      return new Workbook(
          new ReadableWorkbook(file.toFile(), new ReadingOptions(parts.hasStyles, false)),
          parts.uncalculated);
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  public List<String> sheets() {
    return book.getSheets().map(Sheet::getName).toList();
  }

  public List<String> visibleSheets() {
    return book.getSheets()
        .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
        .map(Sheet::getName)
        .toList();
  }

  /** The day from which it counts its dates. */
  public LocalDate dayZero() {
    return book.isDate1904() ? NumberStyle.MAC_DAY_ZERO : NumberStyle.WINDOWS_DAY_ZERO;
  }

  /** Gives the first so many rows that are not empty, each with its number. */
  public void forEachRow(String sheet, long most, ObjLongConsumer<Cells> action)
      throws IOException {
    long given = 0;
    long line = 0;
    try (Stream<Row> stream = openSheet(sheet)) {
      Iterator<Row> rows = stream.iterator();
      for (Row row = next(rows); row != null && given < most; row = next(rows)) {
        // A row need not have a number.
        line = Math.max(line + 1, row.getRowNum());
        rowsInSheet = Math.max(rowsInSheet, line);
        progress = line / (double) rowsInSheet;
        Cells cells = cells(row);
        if (!cells.isBlank()) {
          given++;
          action.accept(cells, line);
        }
      }
    }
  }

  /** How far the latest reading has come, from 0 to 1, once a sheet has been read to its end. */
  public double progress() {
    return progress;
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  private Stream<Row> openSheet(String name) {
    try {
      return book.findSheet(name).orElseThrow().openStream();
    } catch (IOException | RuntimeException e) {
      throw unreadable(e);
    }
  }

  private static @Nullable Row next(Iterator<Row> rows) {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (RuntimeException e) {
      throw unreadable(e);
    }
  }

  private Cells cells(Row row) {
    List<String> texts = new ArrayList<>();
    List<Kind> kinds = new ArrayList<>();
    for (Cell cell : row) {
      Object value = cell == null ? null : cell.getValue();
      if (cell != null && lacksResult(cell)) {
        texts.add("");
        kinds.add(Kind.UNCALCULATED);
      } else if (value instanceof BigDecimal number) {
        String meant = isHuge(number) ? number.toString() : style(cell).text(number, dayZero());
        texts.add(meant == null ? plain(number) : meant);
        kinds.add(meant == null ? Kind.NUMBER : Kind.TEXT);
      } else {
        texts.add(value == null ? "" : unescaped(value.toString()));
        kinds.add(Kind.TEXT);
      }
    }
    int width = texts.size();
    while (width > 0 && texts.get(width - 1).isEmpty() && kinds.get(width - 1) == Kind.TEXT) {
      width--;
    }
    return new Cells(texts.subList(0, width), kinds.subList(0, width));
  }

  /** Scripts write "" or 0 for a missing result. From a spreadsheet, both are real results. */
  private boolean lacksResult(Cell cell) {
    String result = cell.getRawValue();
    return cell.getType() == CellType.FORMULA
        && (result == null || (uncalculated && (result.isEmpty() || result.equals("0"))));
  }

  private NumberStyle style(Cell cell) {
    Integer id = cell.getDataFormatId();
    return styles.computeIfAbsent(
        id == null ? 0 : id, known -> NumberStyle.of(known, cell.getDataFormatString()));
  }

  private static boolean isHuge(BigDecimal number) {
    return Math.abs((long) number.scale()) > LONGEST_NUMBER || number.precision() > LONGEST_NUMBER;
  }

  /** A number that has lost its last digits keeps its exponent, which shows that it is no ID. */
  private static String plain(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    if (bare.scale() > 0) {
      return bare.round(KEPT).stripTrailingZeros().toPlainString();
    }
    boolean written = number.scale() == 0 && bare.precision() > KEPT.getPrecision();
    return written || bare.precision() - bare.scale() <= KEPT.getPrecision()
        ? bare.toPlainString()
        : bare.toString();
  }

  private static String unescaped(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(code.group(1), 16))))
        : text;
  }

  private static LogFileException unreadable(Exception cause) {
    return new LogFileException(
        cause,
        "Expected an Excel workbook, but found one that is damaged or of a rare kind, such as Strict"
            + " Open XML (%s). Save it again as a plain .xlsx, or its sheet as CSV.",
        String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
  }
}
