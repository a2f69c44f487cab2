package dev.procession.web.kpi;

import com.google.common.base.Ascii;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.wording.Wording;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.page.Links;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The period that a request puts in the place of each KPI's own.
 *
 * @param period null if the request names none
 */
public record PeriodChoice(@Nullable Period period) {
  private static final DateTimeFormatter DAY = Wording.pattern("d MMM uuuu");

  /** The periods that pages offer. */
  public static final List<String> OFFERED =
      List.of("day", "week", "month", "previous month", "last 30 days", "year", "all");

  /** The parameters that it is read from. */
  static final List<String> PARAMETERS = List.of("period", "from", "to", "through");

  /** An address with no period. */
  public static String without(String address) {
    return Links.without(address, PARAMETERS.toArray(String[]::new));
  }

  /**
   * Reads {@code period}, or {@code from} with {@code to} or with {@code through}, the last day.
   */
  public static PeriodChoice of(Parameters parameters, ZoneId zone) {
    String from = bound(parameters.text("from"));
    String through = parameters.text("through");
    String named = parameters.text("period");
    try {
      String to =
          through == null
              ? bound(parameters.text("to"))
              : LocalDate.parse(through).plusDays(1).toString();
      if (from == null && to == null) {
        return new PeriodChoice(named == null ? null : Period.parse(named));
      }
      if (named != null) {
        throw Refusal.badRequest("Expected either 'period' or 'from' and 'to', but found both");
      }
      if (from != null && through != null) {
        checkOrder(from, LocalDate.parse(through), zone);
      }
      return new PeriodChoice(Period.between(from, to, zone));
    } catch (DateTimeException e) {
      throw Refusal.badRequest("Expected 'through' to be a date, but found '" + through + "'");
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest(String.valueOf(e.getMessage()));
    }
  }

  private static void checkOrder(String from, LocalDate lastDay, ZoneId zone) {
    Instant start = Period.between(from, null, zone).interval(Instant.now(), zone).from();
    if (lastDay.isBefore(LocalDate.ofInstant(start, zone))) {
      throw Refusal.badRequest(
          "Expected the last day to be %s or later, since that is the first day, but found %s"
              .formatted(DAY.format(start.atZone(zone)), DAY.format(lastDay)));
    }
  }

  /** The plus sign of an offset arrives as a space unless the caller has escaped it. */
  private static @Nullable String bound(@Nullable String text) {
    return text == null ? null : text.replaceFirst("(:[\\d.]+) (\\d\\d:\\d\\d)$", "$1+$2");
  }

  public Period periodOf(Kpi kpi) {
    return period == null ? kpi.period() : period;
  }

  Kpi apply(Kpi kpi) {
    return kpi.over(periodOf(kpi));
  }

  /** Such as "This month" or "Last 30 days". */
  public static String words(Period period, ZoneId zone) {
    if (period instanceof Period.Moving moving) {
      String unit = Ascii.toLowerCase(moving.unit().name());
      if (moving.count() > 1) {
        return "Last " + Wording.count(moving.count(), unit);
      }
      if (moving.unit() == CalendarUnit.DAY) {
        return moving.back() == 0 ? "Today" : "Yesterday";
      }
      return (moving.back() == 0 ? "This " : "Previous ") + unit;
    }
    Interval interval = period.interval(Instant.now(), zone);
    String from = words(interval.from(), zone);
    if (interval.isOpenAtEnd()) {
      return interval.isOpenAtStart() ? "All time" : "From " + from;
    }
    if (interval.isOpenAtStart()) {
      return "Before " + words(interval.to(), zone);
    }
    boolean days = isMidnight(interval.from(), zone) && isMidnight(interval.to(), zone);
    String last =
        words(days ? CalendarUnit.DAY.shift(interval.to(), -1, zone) : interval.to(), zone);
    return last.equals(from) ? from : from + " – " + last;
  }

  private static String words(Instant time, ZoneId zone) {
    return Wording.pattern(isMidnight(time, zone) ? "d MMM uuuu" : "d MMM uuuu, HH:mm zzz")
        .format(time.atZone(zone));
  }

  private static boolean isMidnight(Instant time, ZoneId zone) {
    return CalendarUnit.DAY.start(time, zone).equals(time);
  }
}
