package dev.procession.web.explore;

import static java.util.Comparator.naturalOrder;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Distribution;
import dev.procession.ejb.analysis.FactKpis;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.filter.AdHocKpis;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.page.Links;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * How a number or a duration is spread over the chosen instances.
 *
 * @param figures the median and some others
 * @param route the address of its bins in the API
 */
public record Histogram(
    String name, List<Bar> bars, long instances, List<Figure> figures, String route) {
  private static final List<String> FUNCTIONS = List.of("min", "median", "avg", "p90", "max");

  /**
   * One bin.
   *
   * @param start its lower bound, for the axis
   * @param wider whether it takes all the far-off values at one end
   * @param upToHere the instances in it and in those below
   * @param height as a percentage of the highest
   */
  public record Bar(
      String range,
      String start,
      boolean wider,
      long instances,
      long upToHere,
      int height,
      String link,
      String narrowed) {}

  /** Such as the median. */
  public record Figure(String name, String text) {}

  public static Histogram read(FilterBar bar, String of, Analysis analysis) {
    Distribution distribution = analysis.distribution(of);
    List<Distribution.Bin> bins = distribution.histogram();
    Vocabulary vocabulary = bar.model().vocabulary();
    Kpi lowest = AdHocKpis.of(vocabulary, "min", of);
    boolean duration = lowest.isDuration();
    boolean whole = !duration && distribution.value().number().isWhole();
    Function<BigDecimal, String> words =
        duration ? seconds -> Wording.exactDuration(seconds, lowest.basis()) : Wording::exact;
    long highest = bins.stream().mapToLong(Distribution.Bin::instances).max().orElse(1);
    BigDecimal usual =
        bins.stream().map(Histogram::width).min(naturalOrder()).orElse(BigDecimal.ONE);
    List<Bar> bars = new ArrayList<>();
    long sum = 0;
    for (Distribution.Bin bin : bins) {
      sum += bin.instances();
      ListMultimap<String, String> within =
          ImmutableListMultimap.of(
              "where", Fields.spelled(of) + ">=" + bin.from().toPlainString(),
              "where", Fields.spelled(of) + "<" + bin.to().toPlainString());
      String list = FilterLinks.plus(bar.links().to(Links.instances(bar.process())), within);
      bars.add(
          new Bar(
              range(bin, whole, words),
              words.apply(bin.from()),
              width(bin).compareTo(usual) > 0,
              bin.instances(),
              sum,
              (int) Math.ceil(100.0 * bin.instances() / highest),
              Links.with(list, "sort", "-" + of),
              FilterLinks.plus(bar.address(), within)));
    }
    FactKpis kpis = new FactKpis(distribution.selection());
    List<Figure> figures = new ArrayList<>();
    for (String function : FUNCTIONS) {
      Kpi kpi = AdHocKpis.of(vocabulary, function, of);
      BigDecimal value = kpis.total(kpi.measures(), Interval.ALL).value(kpi).value();
      figures.add(new Figure(ExploreChoices.words(function), Wording.value(kpi, value)));
    }
    String route = bar.links().to("/api" + Links.dashboard(bar.process()) + "/histogram");
    return new Histogram(Fields.label(of), bars, sum, figures, Links.with(route, "of", of));
  }

  private static BigDecimal width(Distribution.Bin bin) {
    return bin.to().subtract(bin.from());
  }

  private static String range(
      Distribution.Bin bin, boolean whole, Function<BigDecimal, String> words) {
    String from = words.apply(bin.from());
    if (!whole) {
      return from + " to under " + words.apply(bin.to());
    }
    String last = words.apply(bin.to().subtract(BigDecimal.ONE));
    return last.equals(from) ? from : from + " to " + last;
  }
}
