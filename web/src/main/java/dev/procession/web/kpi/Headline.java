package dev.procession.web.kpi;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.kpi.AdHoc;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Periods;
import dev.procession.engine.model.rule.DrillDown;
import dev.procession.engine.wording.StandingWords;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.filter.PeriodPicker;
import dev.procession.web.page.Links;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A KPI's present value, and the words that go with it.
 *
 * @param links of the page that shows it
 */
public record Headline(Model model, KpiStanding standing, FilterLinks links) {
  public Kpi kpi() {
    return standing.kpi();
  }

  public Interval interval() {
    return standing.interval();
  }

  public @Nullable BigDecimal value() {
    return standing.value();
  }

  /** Whether the value is known only within 1%. */
  public boolean approximate() {
    return standing.total().approximate();
  }

  /** A figure with the sign for "about" before it, where it is approximate. */
  public static String marked(String figure, boolean approximate) {
    return approximate ? "≈ " + figure : figure;
  }

  /** The value without its unit. */
  public String figure() {
    return marked(figure(value()), approximate());
  }

  /** The value with its unit. */
  public String text() {
    return marked(text(value()), approximate());
  }

  /** Any value of this KPI without its unit. */
  String figure(@Nullable BigDecimal number) {
    return Wording.figure(kpi(), number);
  }

  /** Any value of this KPI where room is short: of all units, it keeps only the percent sign. */
  public String brief(@Nullable BigDecimal number) {
    return unit(number).equals("%") ? text(number) : figure(number);
  }

  /** What follows the figure. A duration names its own units. */
  public String unit() {
    return unit(value());
  }

  private String unit(@Nullable BigDecimal number) {
    String unit = kpi().unit();
    return unit == null || number == null || kpi().isDuration() ? "" : unit;
  }

  /** Any value of this KPI with its unit. */
  public String text(@Nullable BigDecimal number) {
    return Wording.value(kpi(), number);
  }

  public Goal.@Nullable Status status() {
    return standing.status();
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
    return Wording.capital(standing.verdict());
  }

  /** What follows the title where it needs attention, such as "is off target: 12%". */
  public String report() {
    Goal.Status status = status();
    return status == null ? "" : words().report(status);
  }

  public StandingWords words() {
    return new StandingWords(standing);
  }

  /** Whether a target waits for a projection, for which there is too little to go on. */
  public boolean isTooEarly() {
    return standing.phase() == KpiStanding.Phase.ADDING_UP
        && kpi().goal().isSet()
        && status() == null;
  }

  /** Such as "at most 5%", or empty without a target. */
  public String target() {
    Goal goal = kpi().goal();
    if (goal.target() == null) {
      return "";
    }
    return (goal.better() == Goal.Better.HIGHER ? "at least " : "at most ") + text(goal.target());
  }

  public String period() {
    return Periods.words(kpi().period(), model.zone());
  }

  /** The address of the instances behind the value. */
  public String instances() {
    return instances(interval());
  }

  /** The address of the instances behind the KPI in any interval. */
  String instances(Interval within) {
    return instances(within, Map.of());
  }

  /**
   * The address of the list that best shows what is behind a value. For a share, it has the
   * instances above the line.
   *
   * @param members by dimension, of the group whose value it is
   */
  public String instances(Interval within, Map<String, String> members) {
    DrillDown list = model.drillDown(kpi());
    Kpi listed =
        kpi().withParts().filter(each -> each.name().equals(list.kpi())).findFirst().orElse(kpi());
    return Links.with(list(listed, within, members), "sort", list.sort());
  }

  /** The address of all instances that count towards the value of a group. */
  public String counted(Interval within, Map<String, String> members) {
    // Of the formulas, only a share of yes or no is no KPI of the process.
    Kpi whole =
        !isNamed(kpi()) && kpi().definition() instanceof Kpi.Derived share
            ? share.operands().get(1)
            : kpi();
    return Links.with(list(whole, within, members), "sort", model.drillDown(kpi()).sort());
  }

  private boolean isNamed(Kpi listed) {
    return model.kpi(listed.name()).isPresent();
  }

  /**
   * A filter cannot name a measure that is no KPI of the process, so it says the same otherwise.
   */
  private String list(Kpi listed, Interval within, Map<String, String> members) {
    String address = links.withoutPeriod(Links.instances(model.process()));
    if (isNamed(listed)) {
      address = PeriodPicker.with(Links.with(address, "kpi", listed.name()), within);
      for (Map.Entry<String, String> each : members.entrySet()) {
        address =
            Links.plus(address, "group", Fields.spelled(each.getKey()) + "=" + each.getValue());
      }
      return address;
    }
    AdHoc made = requireNonNull(((Measure) listed.definition()).adHoc());
    address = among(PeriodPicker.with(address, within), members);
    for (ListMultimap<String, String> filter : made.filters()) {
      address = FilterLinks.plus(address, filter);
    }
    return made.of() == null
        ? address
        : FilterLinks.plus(
            address,
            ImmutableListMultimap.of("where", Fields.spelled(made.of()) + "!=" + Share.NONE));
  }

  private static String among(String address, Map<String, String> members) {
    String narrowed = address;
    for (Map.Entry<String, String> each : members.entrySet()) {
      narrowed = FilterLinks.among(narrowed, each.getKey(), each.getValue());
    }
    return narrowed;
  }

  /** The address of this page with only the instances of a group. */
  public String narrowed(Interval within, Map<String, String> members) {
    // A step's member is no value of its instance, so only the KPI can tell which have it.
    boolean ofSteps =
        kpi().measures().stream().anyMatch(each -> model.placement(each) == Placement.STEP);
    return ofSteps ? links.behind(counted(within, members)) : among(links.address(), members);
  }

  /** One step of the period. The first and the last may reach beyond it, and are cut to it. */
  Interval part(Instant start, CalendarUnit step) {
    return interval().part(start, step, model.zone());
  }

  /** The address of the KPI's own page. */
  public String page() {
    return links.to(Links.kpi(model.process(), kpi().name()));
  }

  /** The address of the KPI in the API, in its period. */
  public String route() {
    return PeriodPicker.with(
        links.withoutPeriod("/api" + Links.kpi(model.process(), kpi().name())), interval());
  }

  /** The address of a table of the KPI with all members of a dimension. */
  public String explored(@Nullable String dimension) {
    return Links.with(
        Links.with(links.to(Links.explore(model.process())), "measure", kpi().name()),
        "by",
        dimension);
  }

  /** What the KPI is made of, if it was kept from Explore. */
  public @Nullable KeptView kept() {
    return model
        .exploration(kpi().name())
        .map(view -> new KeptView(model, view, kpi().period()))
        .orElse(null);
  }

  /** The address of what sets the instances behind the value apart. */
  public String explained() {
    return new FilterLinks(instances()).tab(model, Links.explain(model.process()));
  }
}
