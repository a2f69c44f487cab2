package dev.procession.engine.model.rule;

import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.yaml.Yaml;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Reads a KPI's {@code period}. */
final class KpiPeriods {
  private KpiPeriods() {}

  static Period read(Yaml kpi, Period otherwise, ZoneId zone) {
    if (!kpi.has("period")) {
      return otherwise;
    }
    Yaml period = kpi.get("period");
    try {
      if (!period.isMapping()) {
        return Period.parse(period.text("a period"));
      }
      period.withKeys("from", "to");
      return Period.between(bound(period, "from"), bound(period, "to"), zone);
    } catch (IllegalArgumentException e) {
      throw period.error(String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String bound(Yaml period, String key) {
    return period.has(key) ? period.get(key).text("a date or a whole hour") : null;
  }
}
