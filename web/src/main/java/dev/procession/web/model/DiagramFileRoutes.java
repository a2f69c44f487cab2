package dev.procession.web.model;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.procession.ejb.catalog.DiagramDeployments;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.StoredDiagram;
import dev.procession.ejb.user.Role;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Download;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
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
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.Optional;

/** Deploys, reads and removes a process's BPMN file. */
@Path("api")
@RolesAllowed(Role.ADMIN)
public class DiagramFileRoutes {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject Versions versions;
  @Inject DiagramDeployments diagrams;

  @GET
  @Path("processes/{process}/diagram")
  @OpenApi.Summary("The BPMN file in force")
  @OpenApi.Takes("fileDefinition")
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response get(@PathParam("process") String process) {
    Generation generation = shown.evenIfFaulty(process);
    return file(process, generation.id(), "The process '" + process + "'")
        .tag(generation.tag())
        .build();
  }

  @GET
  @Path("processes/{process}/versions/{version}/diagram")
  @OpenApi.Summary("The BPMN file of one version")
  @OpenApi.Takes("fileDefinition")
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response getVersion(
      @PathParam("process") String process, @PathParam("version") int version) {
    int generation = versions.find(process, version).id();
    return file(process, generation, "Version %d of '%s'".formatted(version, process)).build();
  }

  @PUT
  @Path("processes/{process}/diagram")
  @OpenApi.Summary("Deploys a BPMN 2.0 file as the diagram")
  @OpenApi.Takes({"bpmnProcess", "file", "ifMatch", "ifNoneMatch"})
  @OpenApi.Body("File")
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response put(@PathParam("process") String process) throws IOException, BpmnException {
    int version =
        diagrams.upload(
            process,
            requireNonNullElse(parameters.text("file"), "diagram.bpmn"),
            Bodies.use(request, BpmnFile.MOST_BYTES, "a diagram", bytes -> bytes),
            parameters.text("bpmnProcess"),
            Versions.changeRequest(request, parameters));
    return versions.await(process, version);
  }

  @POST
  @Path("processes/{process}/diagram/choose")
  @OpenApi.Summary("Takes another of the uploaded file's processes as the diagram")
  @OpenApi.Takes({"bpmnProcess", "ifMatch"})
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response choose(@PathParam("process") String process) throws BpmnException {
    String choice = parameters.text("bpmnProcess");
    if (choice == null) {
      throw Refusal.badRequest("Expected one of the file's processes in 'bpmnProcess'");
    }
    int id = shown.evenIfFaulty(process).processId();
    return await(process, diagrams.choose(id, choice, Versions.changeRequest(request, parameters)));
  }

  @DELETE
  @Path("processes/{process}/diagram")
  @OpenApi.Summary("Deploys a version without the uploaded diagram")
  @OpenApi.Takes("ifMatch")
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response delete(@PathParam("process") String process) {
    int id = shown.evenIfFaulty(process).processId();
    return await(process, diagrams.remove(id, Versions.changeRequest(request, parameters)));
  }

  private Response await(String process, Optional<Integer> version) {
    return versions.await(
        process,
        version.orElseThrow(
            () -> Refusal.notFound("The process '" + process + "' has no uploaded diagram")));
  }

  /** Not as XML, which a browser would render with whatever markup its author put in. */
  private Response.ResponseBuilder file(String process, int generation, String owner) {
    String definition = parameters.exact("definition");
    StoredDiagram diagram =
        Lists.reverse(diagrams.list(process, generation)).stream()
            .filter(each -> definition == null || each.definition().equals(definition))
            .findFirst()
            .orElseThrow(
                () ->
                    Refusal.notFound(
                        definition == null
                            ? owner + " has no diagram"
                            : owner + " has no definition '" + definition + "'"));
    byte[] content = diagrams.content(process, diagram);
    return Response.fromResponse(
        new Download(
                diagram.isUpload() ? diagram.title() : process + ".bpmn",
                MediaType.APPLICATION_OCTET_STREAM,
                false,
                out -> out.write(content))
            .answer(parameters));
  }
}
