package dev.procession.web.kpi;

import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.page.Links;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A page's period picker. A bad period is not applied, and stays in the picker to be put right.
 *
 * @param address the page's own, with the period if that is applied
 * @param firstDay as it was typed
 * @param lastDay as it was typed
 * @param problem why the period is not applied
 */
public record PeriodPicker(
    String address,
    PeriodChoice choice,
    @Nullable String firstDay,
    @Nullable String lastDay,
    @Nullable String problem) {

  static PeriodPicker of(String page, Parameters parameters, ZoneId zone) {
    String address = Links.withQueryOf(page, parameters);
    String first = parameters.text("from");
    String last = parameters.text("through");
    try {
      return new PeriodPicker(address, PeriodChoice.of(parameters, zone), first, last, null);
    } catch (Refusal refusal) {
      return new PeriodPicker(
          PeriodChoice.without(address),
          new PeriodChoice(null),
          first,
          last,
          problem(first, last, String.valueOf(refusal.getMessage())));
    }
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

  public boolean hasDays() {
    return firstDay != null || lastDay != null;
  }

  /** The chosen period as a query for another page, with its question mark, or empty. */
  public String query() {
    return Links.query(Links.only(address, PeriodChoice.PARAMETERS));
  }
}
