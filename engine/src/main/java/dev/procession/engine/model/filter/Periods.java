package dev.procession.engine.model.filter;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.wording.Wording;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the period that a request names, and puts periods into words. */
public final class Periods {
  public static final List<String> PARAMETERS = List.of("period", "from", "to", "through");

  private static final DateTimeFormatter DAY = Wording.pattern("d MMM uuuu");

  private Periods() {}

  /**
   * Reads {@code period}, or {@code from} with {@code to} or with {@code through}, the last day.
   * Null if there is none of them.
   *
   * @throws Mismatch with what is wrong
   */
  public static @Nullable Period read(ListMultimap<String, String> parameters, ZoneId zone) {
    String from = bound(text(parameters, "from"));
    String through = text(parameters, "through");
    String named = text(parameters, "period");
    try {
      String to =
          through == null
              ? bound(text(parameters, "to"))
              : LocalDate.parse(through).plusDays(1).toString();
      if (from == null && to == null) {
        return named == null ? null : Period.parse(named);
      }
      if (named != null) {
        throw new Mismatch("Expected either 'period' or 'from' and 'to', but found both");
      }
      if (from != null && through != null) {
        checkOrder(from, LocalDate.parse(through), zone);
      }
      return Period.between(from, to, zone);
    } catch (DateTimeException e) {
      throw Mismatch.of("'through' to be a date", String.valueOf(through));
    } catch (IllegalArgumentException e) {
      throw new Mismatch(String.valueOf(e.getMessage()));
    }
  }

  /** A parameter's first value, or null where it is missing or blank. */
  public static @Nullable String text(ListMultimap<String, String> parameters, String name) {
    return parameters.get(name).stream()
        .findFirst()
        .map(String::strip)
        .map(Strings::emptyToNull)
        .orElse(null);
  }

  private static void checkOrder(String from, LocalDate lastDay, ZoneId zone) {
    Instant start = Period.between(from, null, zone).interval(Instant.EPOCH, zone).from();
    if (lastDay.isBefore(LocalDate.ofInstant(start, zone))) {
      throw new Mismatch(
          "Expected the last day to be %s or later, since that is the first day, but found %s"
              .formatted(DAY.format(start.atZone(zone)), DAY.format(lastDay)));
    }
  }

  /** The plus sign of an offset arrives as a space unless the caller has escaped it. */
  private static @Nullable String bound(@Nullable String text) {
    return text == null ? null : text.replaceFirst("(:[\\d.]+) (\\d\\d:\\d\\d)$", "$1+$2");
  }

  /** The parameters that {@link #read} takes for a period. They are also a KPI's keys for it. */
  public static Map<String, String> spelled(Period period, ZoneId zone) {
    if (period instanceof Period.Moving moving) {
      String unit = Ascii.toLowerCase(moving.unit().name());
      String one = moving.back() == 0 ? unit : "previous " + unit;
      return Map.of(
          "period", moving.count() == 1 ? one : "last " + moving.count() + " " + unit + "s");
    }
    Interval interval = ((Period.Fixed) period).interval();
    Map<String, String> bounds = new LinkedHashMap<>();
    if (!interval.isOpenAtStart()) {
      bounds.put("from", spelled(interval.from(), zone));
    }
    if (!interval.isOpenAtEnd()) {
      bounds.put("to", spelled(interval.to(), zone));
    }
    return bounds.isEmpty() ? Map.of("period", "all") : bounds;
  }

  private static String spelled(Instant time, ZoneId zone) {
    return isMidnight(time, zone) ? LocalDate.ofInstant(time, zone).toString() : time.toString();
  }

  /** Such as "This month", "Last 30 days" or "Q2 2016". */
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
    return words(((Period.Fixed) period).interval(), zone);
  }

  public static String words(Interval interval, ZoneId zone) {
    String from = words(interval.from(), zone);
    if (interval.isOpenAtEnd()) {
      return interval.isOpenAtStart() ? "All time" : "From " + from;
    }
    if (interval.isOpenAtStart()) {
      return "Before " + words(interval.to(), zone);
    }
    if (CalendarUnit.QUARTER.start(interval.from(), zone).equals(interval.from())
        && CalendarUnit.QUARTER.next(interval.from(), zone).equals(interval.to())) {
      return Wording.pattern("QQQ uuuu").format(interval.from().atZone(zone));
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
