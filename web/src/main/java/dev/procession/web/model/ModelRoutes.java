package dev.procession.web.model;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.Role;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import dev.procession.engine.model.ModelText;
import dev.procession.web.http.Bodies;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;

/** Reads, drafts and deploys a process's model, and lists its versions. */
@Path("api")
@RolesAllowed(Role.ADMIN)
public class ModelRoutes {
  private static final int MODEL_BYTES = 1 << 20;

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject Versions versions;
  @Inject Drafts drafts;

  @GET
  @Path("processes/{process}/model")
  @OpenApi.Summary("The YAML in force")
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response get(@PathParam("process") String process) {
    Generation generation = shown.evenIfFaulty(process);
    int version = generation.version();
    String yaml = version == 0 ? null : versions.find(process, version).model();
    if (yaml == null) {
      throw Refusal.notFound("The process '" + process + "' has no model in force");
    }
    return Response.ok(yaml, Versions.YAML).tag(generation.tag()).build();
  }

  @PUT
  @Path("processes/{process}/model")
  @OpenApi.Summary("Deploys a model")
  @OpenApi.Takes({"confirm", "ifMatch"})
  @OpenApi.Body("File")
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response put(@PathParam("process") String process) throws IOException, ModelException {
    return versions.deploy(
        process, read(process + ".yaml"), Versions.changeRequest(request, parameters));
  }

  @POST
  @Path("models")
  @OpenApi.Summary("Deploys a model to the process that it names")
  @OpenApi.Takes({"confirm", "ifMatch"})
  @OpenApi.Body("File")
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response upload() throws IOException, ModelException {
    String yaml = read("model");
    return versions.deploy(
        Model.parse("model", yaml).process(), yaml, Versions.changeRequest(request, parameters));
  }

  @GET
  @Path("processes/{process}/versions")
  @Produces(MediaType.APPLICATION_JSON)
  @OpenApi.Summary("The versions of the model, newest first")
  @OpenApi.Answers(value = Version.class, paged = true)
  public Response versions(@PathParam("process") String process) {
    // The tag is read first, so that it is never newer than the list.
    String tag = versions.newestTag(process);
    return Response.ok(versions.list(process, parameters.paging())).tag(tag).build();
  }

  @GET
  @Path("processes/{process}/versions/{version}/model")
  @OpenApi.Summary("The YAML of one version")
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response getVersion(
      @PathParam("process") String process, @PathParam("version") int version) {
    return Response.ok(versions.yaml(process, version), Versions.YAML).build();
  }

  @POST
  @Path("processes/{process}/versions/{version}/deploy")
  @OpenApi.Summary("Deploys the YAML and the uploaded diagram of that version again")
  @OpenApi.Takes({"confirm", "ifMatch"})
  @OpenApi.Answers(value = Version.class, description = Versions.STATUSES)
  public Response deployAgain(
      @PathParam("process") String process, @PathParam("version") int version)
      throws ModelException {
    return versions.deployAgain(process, version, Versions.changeRequest(request, parameters));
  }

  @GET
  @Path("processes/{process}/draft")
  @OpenApi.Summary("A model in YAML, drafted from the events")
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response draft(@PathParam("process") String process) {
    return Response.ok(drafts.of(process), Versions.YAML).build();
  }

  private String read(String fileName) throws IOException, ModelException {
    return ModelText.read(fileName, Bodies.use(request, MODEL_BYTES, "a model", bytes -> bytes));
  }
}
