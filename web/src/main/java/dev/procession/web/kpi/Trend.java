package dev.procession.web.kpi;

import com.google.common.base.Ascii;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.ChartRange;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.PeriodEnd;
import dev.procession.engine.kpi.Reading;
import dev.procession.engine.kpi.Reading.Point;
import dev.procession.engine.wording.StandingWords;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A KPI over time, as {@code trends.js} draws it.
 *
 * @param step the word for the time that one point covers
 * @param texts the values as people read them
 * @param links to the instances behind each point
 * @param adds whether the points add up to the KPI's value. Bars then suit them, and the target and
 *     the ranges apply to their running total.
 * @param workingDay its seconds, where the values are working time
 */
public record Trend(
    String step,
    List<String> labels,
    List<@Nullable BigDecimal> values,
    List<String> texts,
    List<String> links,
    String peak,
    boolean adds,
    boolean duration,
    @Nullable Integer workingDay,
    @Nullable BigDecimal target,
    List<Goal.Range> ranges,
    @Nullable Ahead ahead) {

  /**
   * Where the running total is heading.
   *
   * @param labels of the steps that are still to come. The last one has the projection.
   */
  public record Ahead(
      List<String> labels, BigDecimal expected, BigDecimal low, BigDecimal high, String text) {}

  /** Null where there is nothing to draw. */
  static @Nullable Trend of(
      Headline headline, List<Point> series, CalendarUnit step, boolean withEnd) {
    List<Point> points =
        series.subList(Math.max(0, series.size() - ChartRange.MOST_POINTS), series.size());
    List<@Nullable BigDecimal> values = points.stream().map(Point::value).toList();
    Point peak = Reading.peak(points);
    PeriodEnd end = withEnd ? headline.standing().end() : null;
    if (peak == null || (points.size() < 2 && end == null)) {
      return null;
    }
    Kpi kpi = headline.kpi();
    DateTimeFormatter label = label(step, points, headline.model().zone());
    return new Trend(
        Ascii.toLowerCase(step.name()),
        points.stream().map(point -> label.format(point.start())).toList(),
        values,
        points.stream()
            .map(point -> Headline.marked(headline.text(point.value()), point.approximate()))
            .toList(),
        points.stream()
            .map(point -> headline.instances(headline.part(point.start(), step)))
            .toList(),
        Headline.marked(headline.brief(peak.value()), peak.approximate()),
        kpi.isAdditive(),
        kpi.isDuration(),
        kpi.basis().working() ? kpi.basis().workingDay() : null,
        kpi.goal().target(),
        kpi.goal().ranges(),
        end == null
            ? null
            : ahead(headline, end, points.get(points.size() - 1).start(), step, label));
  }

  private static Ahead ahead(
      Headline headline, PeriodEnd end, Instant last, CalendarUnit step, DateTimeFormatter label) {
    ZoneId zone = headline.model().zone();
    List<String> labels =
        Stream.iterate(
                step.next(last, zone),
                headline.interval()::contains,
                start -> step.next(start, zone))
            .map(label::format)
            .toList();
    StandingWords words = headline.words();
    return new Ahead(
        labels.isEmpty() ? List.of("End") : labels,
        end.expected(),
        end.low(),
        end.high(),
        "Heading for "
            + words.expected()
            + (words.range().isEmpty() ? "" : "\nLikely " + words.range()));
  }

  private static DateTimeFormatter label(CalendarUnit step, List<Point> points, ZoneId zone) {
    Instant first = points.get(0).start();
    boolean thisYear = !first.isBefore(CalendarUnit.YEAR.start(Instant.now(), zone));
    String pattern =
        switch (step) {
          case HOUR -> "d MMM HH:mm zzz";
          case DAY, WEEK -> thisYear ? "d MMM" : "d MMM uuuu";
          case MONTH -> "MMM uuuu";
          case QUARTER -> "QQQ uuuu";
          case YEAR -> "uuuu";
        };
    return Wording.pattern(pattern).withZone(zone);
  }
}
