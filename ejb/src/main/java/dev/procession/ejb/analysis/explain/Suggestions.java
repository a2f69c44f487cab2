package dev.procession.ejb.analysis.explain;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Offers;
import dev.procession.engine.explain.Contrast;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.engine.wording.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Selections that are likely to be worth explaining. */
public final class Suggestions {
  private static final int MOST_OF_A_KIND = 8;

  private final Analysis all;
  private final Model model;
  private final long instances;
  private final List<Suggestion> found = new ArrayList<>();

  /** The values and fields that a suggestion is about already. */
  private final Set<String> used = new HashSet<>();

  /**
   * A selection of some, but not all, of a process's instances.
   *
   * @param parameters those of its filter
   */
  public record Suggestion(
      String words, ImmutableListMultimap<String, String> parameters, long instances) {}

  private Suggestions(Analysis all) {
    this.all = all;
    model = all.selection().model();
    instances = all.count();
  }

  /** Those that KPIs count, the slowest, and the rarer side of each yes or no. */
  public static List<Suggestion> of(Analysis analysis) {
    Suggestions suggestions = new Suggestions(analysis.of(Filter.NONE));
    suggestions.addKpis();
    suggestions.addSlowest();
    suggestions.addTruths();
    return List.copyOf(suggestions.found);
  }

  private void addKpis() {
    for (Kpi kpi : model.kpis()) {
      if (found.size() < MOST_OF_A_KIND
          && kpi.definition() instanceof Measure measure
          && measure.function() == Measure.Function.COUNT
          && add(kpi.title(), "kpi", kpi.name())) {
        model.lineage().readBy(measure).forEach(this::use);
      }
    }
  }

  private void addSlowest() {
    all.distribution("span")
        .highestTenth()
        .ifPresent(
            bound ->
                add(
                    "The slowest: " + Wording.exactDuration(bound) + " or more",
                    "where",
                    "span>=" + bound.toPlainString()));
  }

  private void addTruths() {
    int most = found.size() + MOST_OF_A_KIND;
    for (Offers.Attribute attribute : all.offers().attributes()) {
      String name = attribute.name();
      if (attribute.kind() == Column.Kind.BOOLEAN && found.size() < most && !used.contains(name)) {
        String start = Fields.spelled(name) + "=";
        boolean yes = 2 * count("where", start + true) <= attribute.instances();
        if (add(Fields.label(name) + (yes ? " is Yes" : " is No"), "where", start + yes)) {
          use(name);
        }
      }
    }
  }

  private void use(String name) {
    used.addAll(model.lineage().sources(name));
  }

  private boolean add(String words, String parameter, String value) {
    long chosen = count(parameter, value);
    return chosen >= Contrast.LEAST_INSTANCES
        && instances - chosen >= Contrast.LEAST_INSTANCES
        && found.add(new Suggestion(words, ImmutableListMultimap.of(parameter, value), chosen));
  }

  private long count(String parameter, String value) {
    return all.of(
            FilterReader.read(
                    model.vocabulary(),
                    ImmutableListMultimap.of(parameter, value),
                    all.selection().now())
                .filter())
        .count();
  }
}
