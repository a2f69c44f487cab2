package dev.procession.web.explore;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Offers;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.AdHocKpis;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.kpi.KeptView;
import dev.procession.web.page.Links;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is chosen in Explore, and what else could be. As with a filter, a choice that cannot be made
 * is left out, and the page says why.
 *
 * @param measured for a histogram, the median of its value
 * @param functions those that suit the chosen value or field; none for a KPI
 */
public record ExploreChoices(
    Model model,
    Exploration view,
    Kpi measured,
    List<Offers.Attribute> attributes,
    List<String> functions,
    List<String> problems) {
  private static final List<String> OF_AMOUNTS =
      List.of(
          "avg",
          "median",
          KeptView.HISTOGRAM,
          "sum",
          "min",
          "max",
          "p90",
          "p95",
          "p99",
          "stddev",
          "distinct");

  /** Whether the view tells running instances from completed ones. */
  public boolean dependsOnEnd() {
    return Stream.concat(Stream.of(view.measure().replace(Exploration.OF, "")), view.by().stream())
        .anyMatch(
            name ->
                Vocabulary.OF_RUNNING.contains(name)
                    || List.of("status", "completed", "ended", "duration").contains(name));
  }

  /** Reads the choices in a page's address, which must have a measure. */
  public static ExploreChoices of(FilterBar bar, Analysis analysis) {
    Model model = bar.model();
    ListMultimap<String, String> query = Links.multimap(bar.address());
    List<Offers.Attribute> attributes = analysis.offers().attributes();
    List<String> problems = new ArrayList<>();
    String measure = query.get("measure").stream().findFirst().orElse(Exploration.COUNT);
    String asked = query.get("function").stream().findFirst().orElse("");
    List<String> functions = List.of();
    try {
      functions = functions(model, measure, asked, attributes);
    } catch (Mismatch e) {
      problems.add(e.reason());
      measure = Exploration.COUNT;
    }
    // The form still sends the function of the measure that was chosen before.
    String function = functions.contains(asked) ? asked : functions.stream().findFirst().orElse("");
    ImmutableListMultimap<String, String> filter =
        ImmutableListMultimap.copyOf(Links.multimap(bar.links().withoutPeriod("")));
    Kpi measured =
        new KeptView(model, new Exploration(measure, function, List.of(), filter), Period.ALL)
            .kept()
            .measured(model.vocabulary());
    List<String> by = new ArrayList<>();
    for (String dimension : new LinkedHashSet<>(query.get("by"))) {
      try {
        checkDimension(model, measured, dimension, analysis);
        if (by.size() == Exploration.MOST_DIMENSIONS) {
          throw Mismatch.of("at most two dimensions", dimension);
        }
        by.add(dimension);
      } catch (Mismatch e) {
        problems.add(e.reason());
      }
    }
    return new ExploreChoices(
        model,
        new Exploration(measure, function, by, filter),
        measured,
        attributes,
        functions,
        problems);
  }

  private static void checkDimension(Model model, Kpi kpi, String name, Analysis analysis) {
    try {
      model.vocabulary().checkDimension(kpi, name);
      analysis.checkField(name);
    } catch (Mismatch e) {
      throw new Mismatch(
          "%s cannot be broken down by '%s'".formatted(kpi.title(), Fields.words(name)));
    }
  }

  /** The usual one comes first. */
  private static List<String> functions(
      Model model, String measure, String asked, List<Offers.Attribute> attributes) {
    String of = Exploration.valueOf(measure);
    if (of == null) {
      if (!measure.equals(Exploration.COUNT) && model.kpi(measure).isEmpty()) {
        throw Mismatch.of("a KPI of this process", measure);
      }
      return List.of();
    }
    Offers.Attribute attribute =
        attributes.stream()
            .filter(each -> each.name().equals(of))
            .findFirst()
            .orElseThrow(() -> Mismatch.of("a value or a field of this process", of));
    if (attribute.kind() == Column.Kind.BOOLEAN) {
      return List.of("yes", "no");
    } else if (!attribute.isAmount()) {
      return List.of("distinct");
    }
    Stream<String> percentile = Stream.of(asked).filter(each -> each.matches("p[1-9]\\d?"));
    return Stream.concat(OF_AMOUNTS.stream(), percentile).distinct().toList();
  }

  /** A function as the list of them names it. */
  public static String words(String function) {
    return switch (function) {
      case "yes" -> "Share of Yes";
      case "no" -> "Share of No";
      case "avg" -> "Average";
      case "sum" -> "Total";
      case "min" -> "Lowest";
      case "max" -> "Highest";
      case "stddev" -> "Standard deviation";
      case "distinct" -> "Number of different values";
      case "median", KeptView.HISTOGRAM -> Wording.label(function);
      default -> AdHocKpis.ordinal(Integer.parseInt(function.substring(1))) + " percentile";
    };
  }

  public boolean isHistogram() {
    return view.function().equals(KeptView.HISTOGRAM);
  }

  /** The KPIs to choose from. */
  public List<Kpi> kpis() {
    Stream<Kpi> chosen = model.kpi(view.measure()).stream();
    return Stream.of(model.kpis().stream(), model.standardKpis().stream(), chosen)
        .flatMap(each -> each)
        .distinct()
        .toList();
  }

  /** The measure's dimensions that are no values of an instance, such as a step's activity. */
  public List<String> ownDimensions() {
    return Stream.concat(measured.definition().dimensions().stream(), view.by().stream())
        .filter(name -> attributes.stream().noneMatch(each -> each.name().equals(name)))
        .distinct()
        .toList();
  }

  /** The first or the second dimension, or empty. */
  public String by(int index) {
    return index < view.by().size() ? view.by().get(index) : "";
  }
}
