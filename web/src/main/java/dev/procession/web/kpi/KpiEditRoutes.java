package dev.procession.web.kpi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.KpiEditor;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.kpi.Goal;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.model.Version;
import dev.procession.web.model.Versions;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** KPIs and goals that are edited outside the model's file. */
@Path("api/processes/{process}/kpi-edits")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.EDITOR)
public class KpiEditRoutes {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiEditor editor;
  @Inject Previews previews;
  @Inject Versions versions;

  /** A KPI as an edit would make it, computed from the latest {@code sampled} instances. */
  public record PreviewAnswer(
      @Nullable BigDecimal value,
      Goal.@Nullable Status status,
      long sampled,
      long instances,
      long wouldPark) {}

  @GET
  @OpenApi.Summary("The KPIs and goals that were edited outside the model's file")
  public Page<KpiEditor.Edit> list(@PathParam("process") String process) {
    return parameters.paging().slice(editor.list(shown.generation(process).processId()));
  }

  @GET
  @Path("{kpi}")
  @OpenApi.Summary("One edit, with its ETag")
  @OpenApi.Answers(KpiEditor.Edit.class)
  public Response get(@PathParam("process") String process, @PathParam("kpi") String name) {
    KpiEditor.Edit edit =
        editor.list(shown.generation(process).processId()).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow(() -> noEdit(name));
    return Response.ok(edit).tag(edit.version()).build();
  }

  @PUT
  @Path("{kpi}")
  @OpenApi.Summary("Adds a KPI, or changes the goal of one that the model defines")
  @OpenApi.Takes({"ifNoneMatch", "confirm", "ifMatch"})
  @OpenApi.Body("KpiDefinition")
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response put(@PathParam("process") String process, @PathParam("kpi") String name)
      throws IOException {
    Generation generation = shown.generation(process);
    JsonNode edit = JsonFields.of(request).json();
    previews.checkFields(generation, name, edit);
    return versions.await(
        process,
        editor.save(
            generation.processId(), name, edit, Versions.changeRequest(request, parameters)));
  }

  @DELETE
  @Path("{kpi}")
  @OpenApi.Summary("Takes an edit back")
  @OpenApi.Takes({"confirm", "ifMatch"})
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response delete(@PathParam("process") String process, @PathParam("kpi") String name) {
    return versions.await(
        process,
        editor
            .remove(
                shown.generation(process).processId(),
                name,
                Versions.changeRequest(request, parameters))
            .orElseThrow(() -> noEdit(name)));
  }

  private static Refusal noEdit(String name) {
    return Refusal.notFound("There is no edit of '" + name + "'");
  }

  @POST
  @Path("{kpi}/preview")
  @OpenApi.Summary("Tries an edit, and stores nothing")
  @OpenApi.Body("KpiDefinition")
  public PreviewAnswer preview(@PathParam("process") String process, @PathParam("kpi") String name)
      throws IOException {
    Previews.Preview preview =
        previews.of(shown.generation(process), name, JsonFields.of(request).json());
    Headline headline = preview.tile().headline();
    return new PreviewAnswer(
        headline.value(),
        headline.status(),
        preview.sampled(),
        preview.instances(),
        preview.wouldPark());
  }
}
