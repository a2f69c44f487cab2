package dev.procession.engine.logfile.csv;

import static dev.procession.engine.event.RejectionReasons.quoted;

import dev.procession.engine.logfile.row.ImportOption;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.logfile.row.Row;
import dev.procession.engine.logfile.time.AmbiguousZoneException;
import dev.procession.engine.logfile.time.DayOrder;
import dev.procession.engine.logfile.time.DayOrderClues;
import dev.procession.engine.logfile.time.Language;
import dev.procession.engine.logfile.time.PlaceholderDates;
import dev.procession.engine.logfile.time.TimeFormat;
import dev.procession.engine.logfile.time.WrittenTime;
import java.time.DateTimeException;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sees the times of all events, and settles their format before any event is made. */
final class TimeSurvey {
  private final ImportOptions options;
  private final PlaceholderDates placeholders;
  private final DayOrderClues clues = new DayOrderClues();
  private long readable;
  private long unreadable;
  private String firstUnreadable = "";
  private @Nullable Language language;
  private boolean zoneless;
  private boolean dayless;
  private @Nullable String firstCount;

  TimeSurvey(ImportOptions options, PlaceholderDates placeholders) {
    this.options = options;
    this.placeholders = placeholders;
  }

  void see(@Nullable String text, long line) {
    if (text == null || Row.isPlaceholder(text)) {
      return;
    }
    boolean common = options.timeFormat() instanceof TimeFormat.Common;
    WrittenTime written = common ? options.timeFormat().spelled(text) : null;
    try {
      if (written != null) {
        written.checkZone(options.zone());
        clues.add(written, text, line);
        placeholders.see(written, options.zone());
        zoneless |= !written.hasZone();
      } else {
        ZonedDateTime time = options.timeFormat().resolve(text, options.zone());
        placeholders.see(time);
        if (common && firstCount == null) {
          firstCount = quoted(text) + " is " + time.toInstant();
        }
      }
      readable++;
    } catch (AmbiguousZoneException e) {
      throw new LogFileException(
          e,
          "In %s on line %d, %s. Name the zone that uses it with %s, such as America/Chicago,"
              + " Europe/London or Asia/Kolkata.",
          quoted(text),
          line,
          e.getMessage(),
          options.name(ImportOption.ZONE));
    } catch (DateTimeException e) {
      seeUnreadable(text, line);
    }
  }

  private void seeUnreadable(String text, long line) {
    if (PlaceholderDates.isZero(text)) {
      return;
    }
    if (unreadable++ == 0) {
      firstUnreadable = quoted(text) + " on line " + line;
      dayless = TimeOfDay.is(text);
    }
    if (language == null && unreadable <= Table.FIRST_ROWS) {
      language = Language.ofMonthIn(text).orElse(null);
    }
  }

  /**
   * The format to read with.
   *
   * @param elsewhere the order that the file's other dates show
   */
  TimeFormat settle(Optional<DayOrder> elsewhere, Consumer<String> notes) {
    String format = options.name(ImportOption.TIME_FORMAT);
    if (unreadable > readable) {
      throw new LogFileException("%s", refusal(format));
    }
    if (zoneless) {
      notes.accept(options.zoneNote());
    }
    if (firstCount != null) {
      notes.accept(
          "Numbers are read as counts since 1970: " + firstCount + " (see " + format + ").");
    }
    if (!(options.timeFormat() instanceof TimeFormat.Common common) || common.named()) {
      return options.timeFormat();
    }
    Optional<DayOrder> order = clues.order().or(() -> clues.doubt().flatMap(doubt -> elsewhere));
    Optional<String> doubt = order.isEmpty() ? clues.doubt() : Optional.empty();
    Optional<String> problem = clues.conflict().or(() -> doubt);
    if (problem.isPresent()) {
      throw new LogFileException(
          "The file does not settle the order of day and month: %s. Say which with %s:"
              + " day-first or month-first.",
          problem.get(), format);
    }
    order.ifPresent(
        found ->
            notes.accept(
                "Dates have the " + (found == DayOrder.DAY_FIRST ? "day" : "month") + " first."));
    return new TimeFormat.Common(order.orElse(null), false, common.language());
  }

  private String refusal(String format) {
    String time = options.name(ImportOption.TIME);
    if (dayless) {
      return ("Expected a time with its day, but found %s. Name the column of the day with %s,"
              + " another column with %s, or the spelling with %s.")
          .formatted(firstUnreadable, options.name(ImportOption.DATE), time, format);
    }
    if (language != null) {
      return ("Expected a time, but found %s, and most are like it. Name the language of its months"
              + " with %s, such as %s, or its spelling with %s.")
          .formatted(firstUnreadable, options.name(ImportOption.LOCALE), language, format);
    }
    return ("Expected a time, but found %s, and most are like it. Name the column with %s, or its"
            + " spelling with %s: a pattern such as 'dd/MM/yyyy HH:mm', day-first, month-first,"
            + " epoch-seconds, epoch-millis or excel.")
        .formatted(firstUnreadable, time, format);
  }
}
