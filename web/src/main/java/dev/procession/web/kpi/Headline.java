package dev.procession.web.kpi;

import com.google.common.base.Ascii;
import com.google.common.collect.Comparators;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Periods;
import dev.procession.engine.model.rule.DrillDown;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.filter.PeriodPicker;
import dev.procession.web.page.Links;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A KPI's present value, and the words that go with it.
 *
 * @param approximate whether the value is known only within 1%
 * @param links of the page that shows it
 */
public record Headline(
    Model model,
    Kpi kpi,
    Interval interval,
    @Nullable BigDecimal value,
    boolean approximate,
    FilterLinks links) {

  /** A figure with the sign for "about" before it, where it is approximate. */
  public static String marked(String figure, boolean approximate) {
    return approximate ? "≈ " + figure : figure;
  }

  /** The value without its unit. */
  public String figure() {
    return marked(figure(value), approximate);
  }

  /** The value with its unit. */
  public String text() {
    return marked(text(value), approximate);
  }

  /** Any value of this KPI without its unit. */
  String figure(@Nullable BigDecimal number) {
    return Wording.figure(kpi, number);
  }

  /** Any value of this KPI where room is short: of all units, it keeps only the percent sign. */
  String brief(@Nullable BigDecimal number) {
    return unit(number).equals("%") ? text(number) : figure(number);
  }

  /** What follows the figure. A duration names its own units. */
  public String unit() {
    return unit(value);
  }

  private String unit(@Nullable BigDecimal number) {
    String unit = kpi.unit();
    return unit == null || number == null || kpi.isDuration() ? "" : unit;
  }

  /** Any value of this KPI with its unit. */
  public String text(@Nullable BigDecimal number) {
    return Wording.value(kpi, number);
  }

  public Goal.@Nullable Status status() {
    return kpi.goal().status(value);
  }

  public boolean needsAttention() {
    return status() == Goal.Status.BAD || status() == Goal.Status.WARNING;
  }

  /** The status as a style class, or empty where nothing judges the value. */
  public String tone() {
    Goal.Status status = status();
    return status == null ? "" : Ascii.toLowerCase(status.name());
  }

  /** The status in words, or empty where nothing judges the value. */
  public String verdict() {
    Goal.Status status = status();
    return status == null ? "" : Wording.label(status.words());
  }

  /** Such as "at most 5%", or empty without a target. */
  public String target() {
    Goal goal = kpi.goal();
    if (goal.target() == null) {
      return "";
    }
    return (goal.better() == Goal.Better.HIGHER ? "at least " : "at most ") + text(goal.target());
  }

  public String period() {
    return Periods.words(kpi.period(), model.zone());
  }

  /** The address of the instances behind the value. */
  public String instances() {
    return instances(interval);
  }

  /** The address of the instances behind the KPI in any interval. */
  String instances(Interval within) {
    DrillDown list = model.drillDown(kpi);
    String all =
        Links.with(links.withoutPeriod(Links.instances(model.process())), "kpi", list.kpi());
    return Links.with(PeriodPicker.with(all, within), "sort", list.sort());
  }

  /** One step of the period. The first and the last may reach beyond it, and are cut to it. */
  Interval part(Instant start, CalendarUnit step) {
    Instant end = Comparators.min(interval.to(), step.next(start, model.zone()));
    return new Interval(Comparators.max(interval.from(), start), end);
  }

  /** The address of the KPI's own page. */
  public String page() {
    return links.to(Links.kpi(model.process(), kpi.name()));
  }

  /** The address of the KPI in the API, in its period. */
  public String route() {
    return PeriodPicker.with(
        links.withoutPeriod("/api" + Links.kpi(model.process(), kpi.name())), interval);
  }

  /** The address of a table of the KPI with all members of a dimension. */
  public String explored(@Nullable String dimension) {
    return Links.with(
        Links.with(links.to(Links.explore(model.process())), "measure", kpi.name()),
        "by",
        dimension);
  }

  /** The address of what sets the instances behind the value apart. */
  public String explained() {
    return new FilterLinks(instances()).to(Links.explain(model.process()));
  }
}
