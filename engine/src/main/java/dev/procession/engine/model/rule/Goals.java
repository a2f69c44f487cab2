package dev.procession.engine.model.rule;

import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.TimeBasis;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.model.yaml.YamlException;
import dev.procession.engine.wording.DurationUnit;
import dev.procession.engine.wording.Scale;
import dev.procession.engine.wording.UserInput;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a KPI's {@code target}, {@code better} and {@code ranges}. */
record Goals(Scale scale, DurationUnit plain, Goal.@Nullable Per per) {
  /**
   * Reads a goal.
   *
   * @param plain the unit of a number that names none, where the KPI is a duration
   */
  static Goal read(Yaml kpi, Scale scale, DurationUnit plain, Period period, ZoneId zone) {
    Goal.Per per =
        period instanceof Period.Moving moving && moving.count() == 1
            ? new Goal.Per(moving.unit(), zone)
            : null;
    try {
      return new Goals(scale, plain, per).read(kpi);
    } catch (YamlException inItsUnit) {
      // Stored models may have bounds that ascend only as seconds, such as 3600 and 2 days, or only
      // on the clock, such as 12 hours and 1 day.
      TimeBasis clock = scale.basis().withWorking(false);
      for (Goals otherwise :
          List.of(
              new Goals(new Scale(true, null, scale.basis()), DurationUnit.SECOND, per),
              new Goals(new Scale(scale.isDuration(), scale.unit(), clock), plain, per),
              new Goals(new Scale(true, null, clock), DurationUnit.SECOND, per))) {
        try {
          return otherwise.read(kpi);
        } catch (YamlException e) {
          inItsUnit.addSuppressed(e);
        }
      }
      throw inItsUnit;
    }
  }

  private Goal read(Yaml kpi) {
    Goal goal =
        new Goal(
            kpi.has("target") ? bound(kpi.get("target")) : null,
            kpi.has("better") ? kpi.get("better").choice(Goal.Better.class) : Goal.Better.HIGHER,
            ranges(kpi.get("ranges").items()),
            kpi.has("alert") ? kpi.get("alert").choice(Goal.Status.class) : null,
            kpi.has("target") || kpi.has("ranges") ? per : null);
    boolean byTarget = goal.target() != null && goal.alert() != Goal.Status.WARNING;
    if (goal.alert() != null
        && !byTarget
        && goal.ranges().stream().noneMatch(range -> range.status() == goal.alert())) {
      throw kpi.get("alert").expected("a status that its target or ranges can give");
    }
    return goal;
  }

  private List<Goal.Range> ranges(List<Yaml> items) {
    List<Goal.Range> ranges = new ArrayList<>();
    Yaml previous = null;
    for (Yaml item : items) {
      item.withKeys("below", "upTo", "status");
      boolean inclusive = item.has("upTo");
      if (inclusive) {
        item.refuse("beside 'upTo'", "below");
      }
      String key = inclusive ? "upTo" : "below";
      boolean rest = ranges.size() == items.size() - 1 && !item.has(key);
      BigDecimal bound = rest ? null : bound(item.require(key));
      if (bound != null && previous != null && bound.compareTo(bound(previous)) <= 0) {
        throw item.get(key).expected("a bound above " + previous.text("a bound").strip());
      }
      ranges.add(
          new Goal.Range(bound, inclusive, item.require("status").choice(Goal.Status.class)));
      previous = item.get(key);
    }
    return List.copyOf(ranges);
  }

  private BigDecimal bound(Yaml value) {
    String what = "a number, or a duration such as 2 days";
    try {
      return scale.read(value.text(what), plain);
    } catch (Mismatch e) {
      throw UserInput.saysWorking(value.text(what))
          ? value.error(e.reason())
          : value.expected(what);
    }
  }
}
