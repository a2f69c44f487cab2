package dev.procession.web.kpi;

import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.ejb.analysis.fact.AnswerTooLargeException;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.ChartRange;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.Reading.Outlier;
import dev.procession.engine.kpi.Reading.Point;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.Model;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.filter.Members;
import dev.procession.web.page.Bars;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads KPIs for a page, all from one reader. For one thread. */
public record Tiles(Model model, KpiReader reader, Breakdowns breakdowns, FilterLinks links) {
  private static final int BARS_ON_A_TILE = 4;
  private static final int BARS_ON_A_PAGE = 25;

  /**
   * All that a page shows of one KPI.
   *
   * @param outside what lies too far from the other values for its trend
   * @param parts the KPIs that it is computed from, in its period
   * @param steps the calendar units that suit its trend
   */
  public record Tile(
      Headline headline,
      @Nullable PeriodChange change,
      @Nullable Trend trend,
      List<Outside> outside,
      List<Breakdown> breakdowns,
      List<Headline> parts,
      List<CalendarUnit> steps) {}

  /** A KPI by one dimension, unless that has too many members. */
  public record Breakdown(String dimension, Bars bars, boolean tooLarge) {}

  /** Some months with their value, such as "Jan 1970 (12)", and a link to their instances. */
  public record Outside(String text, String link) {}

  /** Reads only the value. */
  public Headline headline(Kpi kpi) {
    Interval interval = kpi.period().interval(reader.now(), model.zone());
    Estimate total = reader.value(kpi, interval);
    return new Headline(model, kpi, interval, total.value(), total.approximate(), links);
  }

  /** With the largest members of its first dimension. */
  public Tile small(Kpi kpi) {
    return read(kpi, null, 1, BARS_ON_A_TILE);
  }

  /** With all its dimensions, and in a given step if that suits it. */
  public Tile large(Kpi kpi, @Nullable CalendarUnit step) {
    return read(kpi, step, Integer.MAX_VALUE, BARS_ON_A_PAGE);
  }

  private Tile read(Kpi kpi, @Nullable CalendarUnit wanted, int dimensions, int bars) {
    Headline headline = headline(kpi);
    ChartRange range = reader.chartRange(kpi, headline.interval());
    Interval shown = range.shown();
    List<CalendarUnit> steps = Trend.stepsFor(shown, model.zone());
    CalendarUnit step =
        wanted != null && steps.contains(wanted) ? wanted : Trend.stepFor(shown, model.zone());
    List<Kpi> parts =
        kpi.definition() instanceof Kpi.Derived derived ? derived.operands() : List.of();
    List<Point> series = shown.isEmpty() ? List.of() : reader.series(kpi, shown, step);
    boolean byPeak = isInProgress(kpi);
    return new Tile(
        byPeak ? peak(headline, series, step) : headline,
        byPeak ? null : PeriodChange.of(headline, reader, reader.now()),
        Trend.of(headline, series, step),
        reader.outliers(kpi, range).stream().map(each -> outside(headline, each)).toList(),
        kpi.definition().dimensions().stream()
            .limit(dimensions)
            .map(dimension -> breakdown(headline, dimension, bars))
            .filter(breakdown -> !breakdown.bars().bars().isEmpty() || breakdown.tooLarge())
            .toList(),
        parts.stream().map(part -> headline(part.over(kpi.period()))).toList(),
        steps);
  }

  private static boolean isInProgress(Kpi kpi) {
    return kpi.definition() instanceof Measure only
        && StandardKpis.IN_PROGRESS
            .definition()
            .equals(only.adHoc() == null ? only : only.adHoc().shares());
  }

  /** A count of open instances is left out, since it is mostly carried over from earlier months. */
  private Outside outside(Headline headline, Outlier outlier) {
    DateTimeFormatter month = Wording.pattern("MMM uuuu").withZone(model.zone());
    String first = month.format(outlier.interval().from());
    String last = month.format(outlier.interval().to().minusSeconds(1));
    String months = first.equals(last) ? first : first + " – " + last;
    Estimate estimate = outlier.estimate();
    boolean countsOpen =
        headline.kpi().measures().stream()
            .anyMatch(each -> each.function() == Measure.Function.OPEN);
    String value = Headline.marked(headline.text(estimate.value()), estimate.approximate());
    return new Outside(
        countsOpen || estimate.value() == null ? months : months + " (" + value + ")",
        headline.instances(outlier.interval()));
  }

  /** Shows the highest value, since after the last event of a log nothing is in progress. */
  private Headline peak(Headline headline, List<Point> series, CalendarUnit step) {
    Kpi kpi = headline.kpi();
    Kpi atPeak =
        new Kpi(
            kpi.name(),
            kpi.title(),
            kpi.definition(),
            kpi.period(),
            "at the peak",
            false,
            kpi.basis(),
            kpi.goal());
    Point peak = Trend.peak(series);
    return peak == null
        ? headline
        : new Headline(
            model, atPeak, headline.part(peak.start(), step), peak.value(), false, links);
  }

  private Breakdown breakdown(Headline headline, String dimension, int maxBars) {
    try {
      List<Breakdowns.Group> groups =
          breakdowns.groups(headline.kpi(), headline.interval(), List.of(dimension));
      boolean counted =
          maxBars == BARS_ON_A_PAGE
              && !(headline.kpi().definition() instanceof Measure only
                  && only.function() == Measure.Function.COUNT
                  && model.placement(only) != Placement.STEP);
      return new Breakdown(
          dimension,
          Bars.of(
              groups,
              maxBars,
              group -> bar(headline, dimension, group, counted),
              headline.explored(dimension)),
          false);
    } catch (AnswerTooLargeException e) {
      return new Breakdown(dimension, new Bars(List.of(), 0, null), true);
    }
  }

  private Bars.Item bar(
      Headline headline, String dimension, Breakdowns.Group group, boolean counted) {
    String member = group.members().get(0);
    Map<String, String> members = Map.of(dimension, member);
    return new Bars.Item(
        Members.words(member, model, dimension),
        group.value(),
        headline.brief(group.value()),
        counted ? Wording.count(group.instances(), "instance") : "",
        headline.instances(headline.interval(), members),
        headline.narrowed(headline.interval(), members));
  }
}
