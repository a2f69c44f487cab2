package dev.procession.engine.logfile.csv;

import static dev.procession.engine.event.RejectionReasons.quoted;
import static java.time.format.DateTimeFormatter.ISO_OFFSET_DATE_TIME;

import com.google.common.base.Ascii;
import dev.procession.engine.logfile.row.ImportOption;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.Row;
import dev.procession.engine.logfile.row.RowFields;
import dev.procession.engine.logfile.time.DayOrder;
import dev.procession.engine.logfile.time.DayOrderClues;
import dev.procession.engine.logfile.time.PlaceholderDates;
import dev.procession.engine.logfile.time.WrittenTime;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column that becomes a field. It first sees all its cells, and then reads them as what most of
 * them are: numbers, booleans, times or text. A cell that is not of that kind stays text.
 */
final class FieldColumn {
  private static final Pattern YEAR_OR_CLOCK = Pattern.compile("\\d{4}|\\d:\\d\\d");
  private static final Pattern IP_ADDRESS =
      Pattern.compile("\\d\\d\\d?(\\.(1\\d\\d|2[0-4]\\d|25[0-5])){3}");
  private static final int CELLS_TO_PROVE_TEXT = 100;

  final int index;
  final String name;
  final boolean ofCase;
  final DayOrderClues dayOrder = new DayOrderClues();

  /** The decimal marks proved by a number that reads in only one way, each with its first cell. */
  final Map<DecimalMark, String> provenMarks = new EnumMap<>(DecimalMark.class);

  /** Whether Procession wrote the cells, so that text such as $5 or NA is just text. */
  private final boolean verbatim;

  private final ImportOptions options;
  private final PlaceholderDates placeholders = new PlaceholderDates();
  private final Set<String> currencies = new HashSet<>();
  private final Map<Kind, String> firstOfKind = new EnumMap<>(Kind.class);
  private long cells;
  private long numbers;
  private long booleans;
  private long times;
  private boolean bareNumbers;
  private boolean codes;
  private boolean commas;
  private @Nullable String doubtfulNumber;
  private @Nullable String firstPlaceholder;
  private PlaceholderDates ofEvents = placeholders;
  private Kind kind = Kind.TEXT;
  private DecimalMark mark = DecimalMark.PLAIN;
  private DayOrder order = DayOrder.DAY_FIRST;

  // Cells often repeat down a column, so the last one's result is kept.
  private String lastCell = "";
  private Kind lastKind = Kind.TEXT;
  private @Nullable String lastJson = "";

  private enum Kind {
    TEXT,
    NUMBER,
    BOOLEAN,
    TIME,
    /** Such as NA, which is absent among numbers and may be a country among texts. */
    PLACEHOLDER
  }

  FieldColumn(int index, String name, boolean ofCase, boolean verbatim, ImportOptions options) {
    this.options = options;
    this.verbatim = verbatim;
    this.index = index;
    this.name = name;
    this.ofCase = ofCase;
  }

  void see(String cell, long line) {
    if (!cell.equals(lastCell)) {
      lastCell = cell;
      lastKind = isPlaceholder(cell) ? Kind.PLACEHOLDER : kindOf(cell, line);
      firstOfKind.computeIfAbsent(lastKind, first -> quoted(cell) + " on line " + line);
    }
    cells += lastKind == Kind.PLACEHOLDER ? 0 : 1;
    numbers += lastKind == Kind.NUMBER ? 1 : 0;
    booleans += lastKind == Kind.BOOLEAN ? 1 : 0;
    times += lastKind == Kind.TIME ? 1 : 0;
  }

  /** Sees a typed number, which says nothing of how the file's texts spell theirs. */
  void seeNumberCell() {
    cells++;
    numbers++;
    bareNumbers = true;
  }

  boolean holdsNumbers() {
    // Brackets alone make no amounts, and several currencies cannot be added up.
    boolean amounts = currencies.size() == 1 || (currencies.isEmpty() && bareNumbers);
    return !codes && amounts && 2 * numbers >= cells && numbers > 0;
  }

  boolean holdsTimes() {
    return 2 * times >= cells && times > 0;
  }

  /** A point is a decimal point, unless semicolons or other cells hint at decimal commas. */
  @Nullable DecimalMark customaryMark(boolean pointsLikely, Consumer<String> notes) {
    if (!pointsLikely || commas || provenMarks.containsKey(DecimalMark.COMMA)) {
      return null;
    }
    if (holdsNumbers() && doubtfulNumber != null) {
      notes.accept(
          "In the column %s, the point of %s is read as a decimal point (see %s)."
              .formatted(quoted(name), doubtfulNumber, options.name(ImportOption.DECIMAL)));
    }
    return DecimalMark.POINT;
  }

  /** Settles how to read numbers and booleans. The mark is null where the file leaves it open. */
  void settleNumbers(@Nullable DecimalMark fileMark, Consumer<String> notes) {
    lastCell = "";
    if (2 * booleans > cells) {
      kind = Kind.BOOLEAN;
    } else if (holdsNumbers() && fileMark == null && doubtfulNumber != null) {
      notes.accept(
          "The column %s stays text, because %s depends on the decimal mark. Name it with %s."
              .formatted(quoted(name), doubtfulNumber, options.name(ImportOption.DECIMAL)));
    } else if (holdsNumbers()) {
      kind = Kind.NUMBER;
      mark = fileMark == null ? DecimalMark.POINT : fileMark;
      provenMarks.forEach(
          (proven, cell) -> {
            if (proven != mark) {
              firstOfKind.putIfAbsent(Kind.TEXT, cell);
            }
          });
    }
  }

  /** Settles how to read times. The order is null where the event's time leaves it open. */
  void settleTimes(
      @Nullable DayOrder fileOrder, PlaceholderDates eventTimes, Consumer<String> notes) {
    ofEvents = eventTimes;
    if (kind != Kind.TEXT || !holdsTimes()) {
      return;
    }
    DayOrder known = dayOrder.order().orElse(fileOrder);
    Optional<String> doubt =
        dayOrder.conflict().or(() -> known == null ? dayOrder.doubt() : Optional.empty());
    if (doubt.isPresent()) {
      notes.accept(
          "The column %s stays text, because %s. See %s."
              .formatted(quoted(name), doubt.get(), options.name(ImportOption.TIME_FORMAT)));
    } else {
      kind = Kind.TIME;
      order = known == null ? DayOrder.DAY_FIRST : known;
    }
  }

  /** Warns of cells that are not of the column's kind, since a model would refuse them. */
  void noteMismatches(Consumer<String> notes) {
    String mismatch = firstOfKind.get(Kind.TEXT);
    if (kind != Kind.TEXT && mismatch != null && !verbatim) {
      notes.accept(
          "The column %s holds %ss, but some cells stay text, such as %s (see %s)."
              .formatted(
                  quoted(name),
                  Ascii.toLowerCase(kind.name()),
                  mismatch,
                  options.name(ImportOption.MISSING)));
    }
  }

  Optional<String> placeholderNote() {
    return Optional.ofNullable(firstPlaceholder)
        .map(
            cell ->
                "In the column %s, placeholder dates such as %s are read as absent."
                    .formatted(quoted(name), quoted(cell)));
  }

  /** The cell as JSON, or null if it is absent. */
  @Nullable String read(String cell, boolean numberCell) {
    if (numberCell && kind == Kind.NUMBER) {
      return cell;
    }
    if (kind != Kind.TEXT && isPlaceholder(cell)) {
      return null;
    }
    if (kind == Kind.TIME && PlaceholderDates.isZero(cell)) {
      return placeholder(cell);
    }
    if (!cell.equals(lastCell)) {
      lastCell = cell;
      lastJson =
          switch (kind) {
            case NUMBER -> Objects.requireNonNullElseGet(number(cell), () -> RowFields.quote(cell));
            case BOOLEAN -> isBoolean(cell) ? Ascii.toLowerCase(cell) : RowFields.quote(cell);
            case TIME -> time(cell);
            case TEXT, PLACEHOLDER -> RowFields.quote(cell);
          };
    }
    return lastJson;
  }

  private Kind kindOf(String cell, long line) {
    if (DecimalMark.isDigits(cell)) {
      codes |= cell.length() > 1 && cell.charAt(0) == '0';
      bareNumbers = true;
      return Kind.NUMBER;
    }
    if (isBoolean(cell)) {
      return Kind.BOOLEAN;
    }
    // Saves the slow patterns on words in a column that has held only text so far.
    if (cells > CELLS_TO_PROVE_TEXT && numbers + times == 0 && !Character.isDigit(cell.charAt(0))) {
      return Kind.TEXT;
    }
    Amount amount = verbatim ? null : Amount.parse(cell);
    if (seeNumber(amount == null ? cell : amount.number(), line)) {
      bareNumbers |= amount == null;
      if (amount != null && !amount.currency().isEmpty() && currencies.size() < 2) {
        currencies.add(amount.currency());
      }
      return Kind.NUMBER;
    }
    if (PlaceholderDates.isZero(cell)) {
      return Kind.PLACEHOLDER;
    }
    WrittenTime time = options.timeFormat().spelled(cell);
    // Without a whole year or a time of day, 1.2.16 may as well be a version.
    if (time == null || !YEAR_OR_CLOCK.matcher(cell).find()) {
      return Kind.TEXT;
    }
    try {
      time.checkZone(options.zone());
    } catch (DateTimeException unclear) {
      return Kind.TEXT;
    }
    placeholders.see(time, options.zone());
    dayOrder.add(time, cell, line);
    return Kind.TIME;
  }

  private boolean seeNumber(String cell, long line) {
    String byPoint = DecimalMark.POINT.read(cell);
    String byComma = DecimalMark.COMMA.read(cell);
    String number = byPoint == null ? byComma : byPoint;
    if (number == null || (byPoint == null && IP_ADDRESS.matcher(cell).matches())) {
      return false;
    }
    commas |= cell.contains(",");
    if (byPoint == null || byComma == null) {
      provenMarks.computeIfAbsent(
          byPoint == null ? DecimalMark.COMMA : DecimalMark.POINT,
          first -> quoted(cell) + " on line " + line);
    } else if (doubtfulNumber == null && !number.equals(byComma)) {
      doubtfulNumber = quoted(cell) + " on line " + line;
    }
    return true;
  }

  private @Nullable String number(String cell) {
    Amount amount = verbatim ? null : Amount.parse(cell);
    return mark.read(amount == null ? cell : amount.number());
  }

  private boolean isPlaceholder(String cell) {
    return !verbatim && Row.isPlaceholder(cell);
  }

  private @Nullable String time(String cell) {
    WrittenTime written = options.timeFormat().spelled(cell);
    if (written == null) {
      return RowFields.quote(cell);
    }
    try {
      ZonedDateTime time = written.resolve(order, options.zone());
      if (placeholders.includes(time, ofEvents)) {
        return placeholder(cell);
      }
      return RowFields.quote(
          written.clock() == null
              ? written.date(order).toString()
              : ISO_OFFSET_DATE_TIME.format(time));
    } catch (DateTimeException noSuchDay) {
      return RowFields.quote(cell);
    }
  }

  private @Nullable String placeholder(String cell) {
    firstPlaceholder = firstPlaceholder == null ? cell : firstPlaceholder;
    return null;
  }

  private static boolean isBoolean(String cell) {
    return Ascii.equalsIgnoreCase(cell, "true") || Ascii.equalsIgnoreCase(cell, "false");
  }
}
