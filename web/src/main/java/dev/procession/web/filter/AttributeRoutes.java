package dev.procession.web.filter;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.procession.ejb.analysis.Distribution;
import dev.procession.ejb.analysis.Offers;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.util.List;

/** What a process's instances can be filtered and broken down by, and how they are spread. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class AttributeRoutes {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedFilter filter;

  @GET
  @Path("processes/{process}/attributes")
  @OpenApi.Summary("Its values and the fields of its events")
  public Page<Offers.Attribute> attributes(@PathParam("process") String process) {
    return parameters
        .paging()
        .slice(filter.read(shown.generation(process), analysis -> analysis.offers().attributes()));
  }

  @GET
  @Path("processes/{process}/values")
  @OpenApi.Summary("The commonest values of one of them, or the commonest activities or resources")
  @OpenApi.Takes({"attribute", "find", "selection", "table"})
  @OpenApi.Answers(value = Offers.Offer.class, paged = true)
  public Response values(@PathParam("process") String process) {
    String name = attribute();
    String find = Strings.nullToEmpty(parameters.text("find"));
    boolean whole = CsvTable.isWanted(parameters);
    Paging paging = parameters.paging();
    int limit =
        whole
            ? Integer.MAX_VALUE
            : Ints.saturatedCast(Math.max(0, paging.afterNumber(0)) + paging.limit() + 1);
    List<Offers.Offer> offers =
        filter.read(
            shown.generation(process),
            analysis ->
                switch (name) {
                  case "@activity" -> analysis.offers().activities(find, limit);
                  case "@resource" -> analysis.offers().resources(find, limit);
                  default -> {
                    analysis.checkField(name);
                    yield analysis.offers().values(name, find, limit);
                  }
                });
    return whole
        ? new CsvTable(
                process + "-values",
                List.of(name, "instances"),
                Lists.transform(offers, each -> CsvTable.row(each.value(), each.instances())))
            .answer(parameters)
        : Response.ok(paging.slice(offers)).build();
  }

  @GET
  @Path("processes/{process}/histogram")
  @OpenApi.Summary("How a number or a duration is spread")
  @OpenApi.Takes({"attribute", "selection", "table"})
  @OpenApi.Answers(value = Distribution.Bin.class, paged = true)
  public Response histogram(@PathParam("process") String process) {
    String name = attribute();
    List<Distribution.Bin> bins =
        filter.read(
            shown.generation(process),
            analysis -> {
              analysis.checkAmount(name);
              return analysis.distribution(name).histogram();
            });
    return CsvTable.isWanted(parameters)
        ? new CsvTable(
                process + "-histogram",
                List.of("from", "to", "instances"),
                Lists.transform(bins, bin -> CsvTable.row(bin.from(), bin.to(), bin.instances())))
            .answer(parameters)
        : Response.ok(parameters.paging().slice(bins)).build();
  }

  private String attribute() {
    String name = parameters.exact("of");
    if (name == null) {
      throw Refusal.badRequest(
          "Expected 'of' with the name of a value or a field, such as of=span");
    }
    return name;
  }
}
