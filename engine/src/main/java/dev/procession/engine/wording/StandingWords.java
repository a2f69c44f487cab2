package dev.procession.engine.wording;

import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.PeriodEnd;

/** How a KPI stands, as pages and alerts say it. */
public record StandingWords(KpiStanding standing) {
  /** Such as "1,200 EUR", or empty where there is no projection. */
  public String expected() {
    PeriodEnd end = standing.end();
    return end == null ? "" : Wording.value(standing.kpi(), end.expected());
  }

  /** Such as "1,100 to 1,350", or empty where there is no projection or no doubt. */
  public String range() {
    PeriodEnd end = standing.end();
    Kpi kpi = standing.kpi();
    return end == null || end.low().compareTo(end.high()) == 0
        ? ""
        : Wording.figure(kpi, end.low()) + " to " + Wording.figure(kpi, end.high());
  }

  /** What follows the KPI's title, such as "is off target: 400 EUR so far, heading for 900 EUR". */
  public String report(Goal.Status status) {
    String value =
        (standing.total().approximate() ? "≈ " : "")
            + Wording.value(standing.kpi(), standing.value());
    if (standing.phase() == KpiStanding.Phase.ENDED) {
      return "%s its target: %s".formatted(status.wordsAfterwards(), value);
    }
    return "is %s: %s%s"
        .formatted(
            status.words(),
            value,
            standing.end() == null ? "" : " so far, heading for " + expected());
  }
}
