package dev.procession.web.explain;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.explain.Explanation;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.Role;
import dev.procession.engine.explain.Finding;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.web.filter.RequestedFilter;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.util.List;

/** What sets the instances of a filter apart from the others. */
@Path("api/processes/{process}/explain")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class ExplainRoutes {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedFilter filter;

  /**
   * A finding.
   *
   * @param filter the query that chooses the instances which have it
   * @param selected its share among the selected instances, from 0 to 1
   */
  public record FindingAnswer(
      String filter, String text, BigDecimal selected, BigDecimal others, List<RateAnswer> rates) {
    static FindingAnswer of(Finding finding, Vocabulary vocabulary) {
      return new FindingAnswer(
          query(finding.trait().parameters()),
          finding.text(vocabulary),
          BigDecimal.valueOf(finding.contrast().selected()),
          BigDecimal.valueOf(finding.contrast().others()),
          finding.rates().stream().map(RateAnswer::of).toList());
    }
  }

  /** The instances with one value, and the share of them that is selected. */
  public record RateAnswer(String value, String filter, long instances, BigDecimal rate) {
    static RateAnswer of(Finding.Rate rate) {
      return new RateAnswer(
          rate.value(),
          query(rate.parameters()),
          rate.split().total(),
          BigDecimal.valueOf(rate.share()));
    }
  }

  @GET
  @OpenApi.Summary("What sets the filtered instances apart from the others, strongest first")
  @OpenApi.Takes({"selection", "table"})
  @OpenApi.Answers(value = FindingAnswer.class, paged = true)
  public Response explain(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    View view = requireNonNullElse(parameters.among("view", View.OF_MAP), View.EVENTS);
    List<FindingAnswer> findings =
        filter.read(generation, analysis -> Explanation.of(analysis, view)).findings().stream()
            .map(each -> FindingAnswer.of(each, generation.model().vocabulary()))
            .toList();
    return CsvTable.isWanted(parameters)
        ? new CsvTable(
                process + "-explanation",
                List.of("filter", "text", "selected", "others"),
                Lists.transform(
                    findings,
                    each ->
                        CsvTable.row(each.filter(), each.text(), each.selected(), each.others())))
            .answer(parameters)
        : Response.ok(parameters.paging().slice(findings)).build();
  }

  private static String query(ListMultimap<String, String> parameters) {
    return Links.of("", parameters.entries()).substring(1);
  }
}
