package dev.procession.web.filter;

import dev.procession.ejb.analysis.Analyses;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.analysis.fact.FactsLoadingException;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.User;
import dev.procession.engine.model.filter.Filter;
import dev.procession.web.http.Refusal;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.function.BiFunction;

/**
 * Reads what a user sees under a filter bar. It needs no request, so a mail can take the same way
 * as a page. Any thread may call it.
 */
@Dependent
public class BarReader {
  private final Analyses analyses;
  private final KpiQueries kpis;

  @Inject
  BarReader(Analyses analyses, KpiQueries kpis) {
    this.analyses = analyses;
    this.kpis = kpis;
  }

  /** The bar of a page, given its whole address. */
  public FilterBar bar(Generation generation, String address) {
    return FilterBar.of(generation.model(), address).lackingEnd(kpis.lacksEnd(generation));
  }

  /** Reads the bar's counts and some figures at one moment. */
  public <T> FilteredPages.Filtered<T> read(
      User user,
      Generation generation,
      FilterBar bar,
      Facts.Wait wait,
      BiFunction<Analysis, FilterBar, T> reading) {
    if (!user.sees(bar.process())) {
      throw Refusal.forbidden("You have no access to the process '" + bar.process() + "'");
    }
    try {
      return analyses.read(
          generation, Filter.NONE, wait, all -> under(bar.checked(all), all, reading));
    } catch (FactsLoadingException e) {
      return new FilteredPages.Filtered<>(bar, null);
    }
  }

  private static <T> FilteredPages.Filtered<T> under(
      FilterBar bar, Analysis all, BiFunction<Analysis, FilterBar, T> reading) {
    Analysis chosen = all.of(bar.filter());
    FilterBar counted =
        bar.counted(new FilterBar.Counts(chosen.count(), all.count(), all.isCurrent()));
    return new FilteredPages.Filtered<>(counted, reading.apply(chosen, counted));
  }
}
