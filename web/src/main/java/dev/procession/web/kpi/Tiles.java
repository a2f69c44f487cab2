package dev.procession.web.kpi;

import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.ejb.analysis.fact.AnswerTooLargeException;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.ChartRange;
import dev.procession.engine.kpi.Estimate;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.KpiStanding;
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
import java.util.stream.Stream;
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

  /** Reads only the value, and where it is heading. */
  public Headline headline(Kpi kpi) {
    return new Headline(model, KpiStanding.of(reader, kpi), links);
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
    // A large chart goes on to the period's end, in all steps that are long enough for that.
    boolean toEnd = bars == BARS_ON_A_PAGE && headline.standing().end() != null;
    Interval drawn = toEnd ? headline.interval() : shown;
    List<CalendarUnit> forDrawn = ChartRange.stepsFor(drawn, model.zone());
    List<CalendarUnit> steps =
        Stream.concat(ChartRange.stepsFor(shown, model.zone()).stream(), forDrawn.stream())
            .distinct()
            .sorted()
            .toList();
    CalendarUnit step =
        wanted != null && steps.contains(wanted) ? wanted : ChartRange.stepFor(drawn, model.zone());
    List<Kpi> parts =
        kpi.definition() instanceof Kpi.Derived derived ? derived.operands() : List.of();
    List<Point> series = shown.isEmpty() ? List.of() : reader.series(kpi, shown, step);
    boolean byPeak = StandardKpis.goesByPeak(kpi);
    return new Tile(
        byPeak
            ? new Headline(model, headline.standing().atPeak(series, step, model.zone()), links)
            : headline,
        byPeak ? null : PeriodChange.of(headline, reader, reader.now()),
        Trend.of(headline, series, step, toEnd && forDrawn.contains(step)),
        reader.outliers(kpi, range).stream().map(each -> outside(headline, each)).toList(),
        kpi.definition().dimensions().stream()
            .limit(dimensions)
            .map(dimension -> breakdown(headline, dimension, bars))
            .filter(breakdown -> !breakdown.bars().bars().isEmpty() || breakdown.tooLarge())
            .toList(),
        parts.stream().map(part -> part(part, headline)).toList(),
        steps);
  }

  /** Only its value is shown, so it is not projected. */
  private Headline part(Kpi part, Headline whole) {
    Kpi over = part.over(whole.kpi().period());
    Estimate total = reader.value(over, whole.interval());
    return new Headline(
        model,
        new KpiStanding(over, whole.interval(), total, whole.standing().phase(), null),
        links);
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
