package dev.procession.web.filter;

import com.google.common.collect.ListMultimap;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.filter.Periods;
import dev.procession.web.page.Links;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page's period picker. A bad period is not applied, and stays in the picker to be put right.
 *
 * @param address the page's own, with the period if that is applied
 * @param period null if none is picked
 * @param firstDay as it was typed
 * @param lastDay as it was typed
 * @param problem why the period is not applied
 */
public record PeriodPicker(
    String address,
    @Nullable Period period,
    @Nullable String firstDay,
    @Nullable String lastDay,
    @Nullable String problem) {
  /** The periods that pages offer. */
  public static final List<String> OFFERED =
      List.of(
          "day",
          "week",
          "month",
          "previous month",
          "last 30 days",
          "quarter",
          "previous quarter",
          "year",
          "all");

  static PeriodPicker of(String address, ZoneId zone) {
    ListMultimap<String, String> query = Links.multimap(address);
    String first = Periods.text(query, "from");
    String last = Periods.text(query, "through");
    try {
      return new PeriodPicker(address, Periods.read(query, zone), first, last, null);
    } catch (Mismatch e) {
      return new PeriodPicker(
          without(address), null, first, last, problem(first, last, e.reason()));
    }
  }

  /** An address with no period. */
  public static String without(String address) {
    return Links.without(address, Periods.PARAMETERS.toArray(String[]::new));
  }

  /** An address with an interval in the place of its period. */
  public static String with(String address, Interval interval) {
    if (interval.equals(Interval.ALL)) {
      return Links.with(without(address), "period", "all");
    }
    String from =
        Links.with(without(address), "from", interval.isOpenAtStart() ? null : interval.from());
    return Links.with(from, "to", interval.isOpenAtEnd() ? null : interval.to());
  }

  /** Names the form's field where the fault lies in one, and otherwise says what the API would. */
  private static String problem(@Nullable String first, @Nullable String last, String refusal) {
    if (last != null && !isDay(last)) {
      return notADay("last", last);
    }
    return first != null && !first.contains(":") && !isDay(first)
        ? notADay("first", first)
        : refusal;
  }

  private static boolean isDay(String text) {
    try {
      int year = LocalDate.parse(text).getYear();
      return year >= 1 && year <= 9999;
    } catch (DateTimeException e) {
      return false;
    }
  }

  private static String notADay(String which, String text) {
    return "Expected the %s day to be a date in the years 1 to 9999, but found '%s'"
        .formatted(which, text);
  }

  /** Whether its days are just one quarter or one year. */
  public boolean isQuarterOrYear(ZoneId zone) {
    return period instanceof Period.Fixed fixed
        && Stream.of(CalendarUnit.QUARTER, CalendarUnit.YEAR)
            .anyMatch(
                unit ->
                    fixed
                        .interval()
                        .equals(
                            new Interval(
                                unit.start(fixed.interval().from(), zone),
                                unit.next(fixed.interval().from(), zone))));
  }

  public boolean hasDays() {
    return firstDay != null || lastDay != null;
  }
}
