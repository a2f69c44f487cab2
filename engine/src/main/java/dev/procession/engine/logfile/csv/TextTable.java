package dev.procession.engine.logfile.csv;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.procession.engine.logfile.row.Cells;
import dev.procession.engine.logfile.row.ImportOption;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogBytes;
import dev.procession.engine.logfile.row.LogFileException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.SequenceReader;

/**
 * The records of a file of separated values.
 *
 * @param quote what encloses a cell, or {@link #NO_QUOTE}
 * @param titleLines how many lines stand above the header
 */
record TextTable(
    LogBytes bytes,
    ImportOptions options,
    char separator,
    char quote,
    int titleLines,
    HeaderColumns columns)
    implements Table {
  /** No text has this character, so with it as the quote every cell is read as it stands. */
  private static final char NO_QUOTE = '\uFFFE';

  private static final Pattern QUOTED = Pattern.compile("\"(?:[^\"]++|\"\")*+\"");
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int HEAD_CHARS = 256 * 1024;

  /** The first line by which a file tells Excel its separator. */
  private static final Pattern SEPARATOR_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\h]*\\R");

  /** Appended as a last record, to reveal an unclosed quote, which the parser accepts silently. */
  private static final String END = "\uFFFF";

  /** Finds the header: the first line that, with some separator, has the columns of a log. */
  static TextTable find(LogBytes bytes, ImportOptions options) throws IOException {
    String head = head(bytes, options);
    List<Character> separators = new ArrayList<>(SEPARATORS);
    Matcher declared = SEPARATOR_LINE.matcher(head);
    if (declared.lookingAt()) {
      separators.add(0, declared.group(1).charAt(0));
    }
    TextTable best = null;
    int offset = 0;
    for (int line = 0; line <= MOST_TITLE_LINES && offset < head.length(); line++) {
      for (char separator : separators) {
        HeaderColumns columns =
            new HeaderColumns(firstRecord(head.substring(offset), separator), options);
        if (best == null || HeaderColumns.LIKELIHOOD.compare(columns, best.columns) > 0) {
          best = new TextTable(bytes, options, separator, '"', line, columns);
        }
      }
      if (best != null && best.columns.isComplete()) {
        break;
      }
      offset = nextLine(head, offset);
    }
    if (best == null || best.columns.names().stream().allMatch(String::isEmpty)) {
      throw new LogFileException("Expected a log, but found an empty file.");
    }
    best.columns.check();
    return best.separator == '\t' && best.hasStrayQuotes()
        ? new TextTable(bytes, options, '\t', NO_QUOTE, best.titleLines, best.columns)
        : best;
  }

  @Override
  public String format() {
    return separator == '\t' ? "TSV" : "CSV";
  }

  @Override
  public boolean isVerbatim() {
    return columns().isExported() && separator == ',';
  }

  @Override
  public boolean suggestsDecimalPoints() {
    return separator != ';';
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (titleLines > 0) {
      notes.add("The header is on line " + (titleLines + 1) + "; what is above is skipped.");
    }
    if (quote == NO_QUOTE) {
      notes.add("Quotes are read as text, because some of them enclose no cell.");
    }
    return notes;
  }

  @Override
  public List<Cells> firstRows() throws IOException {
    String head = head(bytes, options);
    int offset = 0;
    for (int line = 0; line < titleLines; line++) {
      offset = nextLine(head, offset);
    }
    return records(head.substring(offset), separator, quote, FIRST_ROWS).stream()
        .map(Cells::ofText)
        .toList();
  }

  @Override
  public void forEachRow(ObjLongConsumer<Cells> action) throws IOException {
    long line = titleLines + 1L;
    try (BufferedReader text = bytes.text(options.charset())) {
      for (int i = 0; i < titleLines; i++) {
        text.readLine();
      }
      Iterator<CsvRecord> records =
          parser(new SequenceReader(text, new StringReader("\n" + END)), separator, quote)
              .iterator();
      List<String> header = records.next().getFields();
      while (records.hasNext()) {
        CsvRecord record = records.next();
        List<String> cells = record.getFields();
        line = titleLines + record.getStartingLineNumber();
        if (cells.size() == 1 && cells.get(0).equals(END)) {
          return;
        }
        if (cells.get(cells.size() - 1).endsWith("\n" + END)) {
          break;
        }
        if (!cells.equals(header) && !cells.stream().allMatch(String::isBlank)) {
          action.accept(Cells.ofText(cells), line);
        }
      }
      throw new LogFileException("Expected the quote that opens on line %d to be closed.", line);
    } catch (CsvParseException | UncheckedIOException e) {
      throw explain(e, line);
    }
  }

  /**
   * Many programs write tabs between cells and quote nothing. Such a file shows itself by a quote
   * that encloses no cell, while its header has none and each of its lines is a whole row.
   */
  private boolean hasStrayQuotes() throws IOException {
    Splitter cellsOf = Splitter.on(separator).trimResults();
    boolean stray = false;
    try (BufferedReader text = bytes.text(options.charset())) {
      for (int i = 0; i < titleLines; i++) {
        text.readLine();
      }
      if (text.readLine().contains("\"")) {
        return false;
      }
      for (String line = text.readLine(); line != null; line = text.readLine()) {
        List<String> cells = cellsOf.splitToList(line);
        if (cells.size() != columns.names().size() && !line.isBlank()) {
          return false;
        }
        stray |=
            cells.stream().anyMatch(it -> it.startsWith("\"") && !QUOTED.matcher(it).matches());
      }
      return stray;
    } catch (CharacterCodingException e) {
      throw bytes.notText(e, options);
    }
  }

  private RuntimeException explain(RuntimeException problem, long lastLine) throws IOException {
    Throwable cause = Throwables.getRootCause(problem);
    if (cause instanceof CharacterCodingException notText) {
      return bytes.notText(notText, options);
    }
    Throwables.throwIfInstanceOf(cause, IOException.class);
    return new LogFileException(
        problem,
        "Expected a row of cells after line %d, but found a quote out of place or a cell without"
            + " end (%s). Inside quotes, a quote is written twice.",
        lastLine,
        cause.getMessage());
  }

  private static String head(LogBytes bytes, ImportOptions options) throws IOException {
    char[] head = new char[HEAD_CHARS];
    try (Reader text = bytes.text(options.charset())) {
      String start = new String(head, 0, IOUtils.read(text, head));
      if (start.lines().findFirst().orElse("").contains("\0")) {
        throw new LogFileException(
            "Expected a table as text, but found zero bytes. If it is UTF-16, say UTF-16LE or"
                + " UTF-16BE with %s.",
            options.name(ImportOption.ENCODING));
      }
      return start;
    } catch (CharacterCodingException e) {
      throw bytes.notText(e, options);
    }
  }

  private static int nextLine(String text, int offset) {
    int end = offset;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end + (text.startsWith("\r\n", end) ? 2 : 1);
  }

  private static List<String> firstRecord(String text, char separator) {
    return records(text, separator, '"', 1).stream().findFirst().orElse(List.of());
  }

  private static List<List<String>> records(String text, char separator, char quote, int most) {
    try {
      return parser(new StringReader(text), separator, quote).stream()
          .limit(most)
          .map(CsvRecord::getFields)
          .toList();
    } catch (CsvParseException notWithThisSeparator) {
      return List.of();
    }
  }

  private static CsvReader<CsvRecord> parser(Reader text, char separator, char quote) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quote)
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(true)
        .ofCsvRecord(text);
  }
}
