package dev.procession.web.filter;

import com.google.common.collect.ListMultimap;
import dev.procession.ejb.analysis.Analyses;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.catalog.Generation;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** The filter of a request to the API, which is refused if any part of it cannot be read. */
@Dependent
public class RequestedFilter {
  private final Parameters parameters;
  private final Analyses analyses;

  @Inject
  RequestedFilter(Parameters parameters, Analyses analyses) {
    this.parameters = parameters;
    this.analyses = analyses;
  }

  /** For a route that breaks nothing down, where {@code by} can only name a KPI's group. */
  public Filter of(Model model) {
    ListMultimap<String, String> query = parameters.multimap();
    if (parameters.text("by") != null && parameters.text("kpi") == null) {
      throw Refusal.badRequest("Expected 'by' only together with 'kpi', but found it alone");
    }
    return read(
        model,
        withGroup(query, parameters.text("by") != null || parameters.exact("member") != null));
  }

  /** For a route that takes {@link #dimensions}. */
  public Filter beside(Model model) {
    return read(model, withGroup(parameters.multimap(), parameters.exact("member") != null));
  }

  /**
   * The dimensions that the request asks for. With {@code member}, the first {@code by} is none.
   */
  public List<String> dimensions() {
    return parameters.all("by").stream()
        .filter(name -> !name.isBlank())
        .skip(parameters.exact("member") == null ? 0 : 1)
        .map(name -> Fields.isField(name) ? name : name.strip())
        .toList();
  }

  /** Reads the facts under a filter, once they have all that was committed before. */
  public <T> T read(Generation generation, Filter filter, Function<Analysis, T> reading) {
    return analyses.read(
        generation,
        filter,
        analysis -> {
          filter.parts().forEach(part -> part.names().forEach(analysis::checkField));
          return reading.apply(analysis);
        });
  }

  /** The same under the request's filter. */
  public <T> T read(Generation generation, Function<Analysis, T> reading) {
    return read(generation, of(generation.model()), reading);
  }

  private static Filter read(Model model, ListMultimap<String, String> query) {
    return FilterReader.read(model.vocabulary(), query, Instant.now()).whole();
  }

  /** {@code by} and {@code member} are the two halves of a {@code group}. */
  public static ListMultimap<String, String> withGroup(
      ListMultimap<String, String> query, boolean hasHalves) {
    if (hasHalves) {
      List<String> by = query.get("by");
      if (by.isEmpty() || by.get(0).isBlank()) {
        throw Refusal.badRequest("Expected 'member' only together with 'by', but found it alone");
      }
      String member =
          query.removeAll("member").stream()
              .filter(each -> !each.isEmpty())
              .findFirst()
              .orElse(Share.NONE);
      query.put("group", Fields.spelled(by.remove(0).strip()) + "=" + member);
    }
    return query;
  }
}
