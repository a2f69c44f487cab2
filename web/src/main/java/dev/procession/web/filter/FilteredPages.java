package dev.procession.web.filter;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Generation;
import dev.procession.web.http.Parameters;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import dev.procession.web.page.SharedPolls;
import dev.procession.web.signin.Caller;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Duration;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads what a page shows under its filter bar. */
@Dependent
public class FilteredPages {
  /** A page that asks again every two seconds makes do with older facts sooner. */
  private static final Facts.Wait OF_A_POLL = new Facts.Wait(Duration.ofSeconds(1), true);

  private static final Facts.Wait OF_A_VISIT = new Facts.Wait(Duration.ofSeconds(8), true);

  private final Parameters parameters;
  private final HttpServletRequest request;
  private final BarReader bars;
  private final SharedPolls polls;

  /**
   * A page's bar and its figures.
   *
   * @param content null while the facts are being loaded
   */
  public record Filtered<T>(FilterBar bar, @Nullable T content) {}

  @Inject
  FilteredPages(
      Parameters parameters, HttpServletRequest request, BarReader bars, SharedPolls polls) {
    this.polls = polls;
    this.parameters = parameters;
    this.request = request;
    this.bars = bars;
  }

  /** The bar of a page, given its address without a query. */
  public FilterBar bar(Generation generation, String page) {
    return bars.bar(generation, Links.withQueryOf(page, parameters));
  }

  /** A live page, which its viewers share. */
  public Html live(Supplier<Html> reading) {
    return polls.get(request, reading);
  }

  private Facts.Wait patience() {
    return SharedPolls.isPoll(request) ? OF_A_POLL : OF_A_VISIT;
  }

  /** Reads the bar's counts and the page's figures at one moment. */
  public <T> Filtered<T> read(
      Generation generation, FilterBar bar, BiFunction<Analysis, FilterBar, T> reading) {
    return bars.read(Caller.of(request), generation, bar, patience(), reading);
  }
}
