package dev.procession.engine.model.rule;

import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.wording.DurationUnit;
import dev.procession.engine.wording.Scale;
import java.time.ZoneId;
import java.util.List;

/** Gives the {@link StandardKpis} the goals and periods that editors have set. */
public final class StandardGoals {
  private StandardGoals() {}

  /**
   * The standard KPIs of a model. It has none where its file has KPIs.
   *
   * @param edits a mapping from the names of standard KPIs to their edits
   */
  public static List<Kpi> read(Yaml declared, Yaml edits, ZoneId zone) {
    if (declared.entries("KPIs").isEmpty()) {
      return StandardKpis.ALL.stream()
          .map(kpi -> edited(kpi, edits.get(kpi.name()), zone))
          .toList();
    }
    if (!edits.entries("KPIs").isEmpty()) {
      throw edits.error("A process has the standard charts only while its model has no KPIs");
    }
    return List.of();
  }

  private static Kpi edited(Kpi kpi, Yaml edit, ZoneId zone) {
    edit.withKeys("target", "better", "ranges", "alert", "period", "hidden");
    Period period = KpiPeriods.read(edit, kpi.period(), zone);
    return new Kpi(
        kpi.name(),
        kpi.title(),
        kpi.definition(),
        period,
        kpi.unit(),
        kpi.isDuration(),
        kpi.basis(),
        Goals.read(edit, Scale.of(kpi), DurationUnit.SECOND, period, zone));
  }
}
