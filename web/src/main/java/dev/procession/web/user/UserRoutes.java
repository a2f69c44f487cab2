package dev.procession.web.user;

import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.StaleChangeException;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import dev.procession.ejb.user.Users;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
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
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may sign in, and as what. */
@Path("api/users")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class UserRoutes {
  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject Users users;

  /**
   * A user.
   *
   * @param processes the only ones that they see; null for all
   */
  public record Answer(String name, String role, @Nullable List<String> processes) {
    static Answer of(User user) {
      return new Answer(user.name(), user.role(), user.processes());
    }
  }

  @GET
  @OpenApi.Summary("The users")
  public Page<Answer> list() {
    return users.list(parameters.paging()).map(Answer::of);
  }

  @GET
  @Path("{name}")
  @OpenApi.Summary("One user")
  @OpenApi.Answers(Answer.class)
  public Response get(@PathParam("name") String name) {
    User user = find(users, name);
    return Response.ok(Answer.of(user)).tag(user.version()).build();
  }

  @POST
  @OpenApi.Summary("Adds a user")
  @OpenApi.Body("User")
  @OpenApi.Answers(Answer.class)
  public Response add() throws IOException {
    JsonFields fields = JsonFields.of(request).withKeys("name", "role", "processes", "password");
    String name = fields.required("name");
    try {
      return save(name, fields, new Precondition(Set.of(), Set.of(Precondition.ANY)));
    } catch (StaleChangeException e) {
      throw new Refusal(Response.Status.CONFLICT, "There is a user '" + name + "' already");
    }
  }

  @PUT
  @Path("{name}")
  @OpenApi.Summary("Makes or changes a user. The body has no name.")
  @OpenApi.Takes({"ifNoneMatch", "ifMatch"})
  @OpenApi.Body("User")
  @OpenApi.Answers(Answer.class)
  public Response put(@PathParam("name") String name) throws IOException {
    return save(
        name,
        JsonFields.of(request).withKeys("role", "processes", "password"),
        Preconditions.of(request));
  }

  private Response save(String name, JsonFields fields, Precondition precondition) {
    users.save(
        name,
        fields.required("role"),
        fields.texts("processes"),
        fields.text("password"),
        precondition);
    return get(name);
  }

  @DELETE
  @Path("{name}")
  @OpenApi.Summary("Deletes a user, with all tokens and subscriptions")
  @OpenApi.Takes("ifMatch")
  public void delete(@PathParam("name") String name) {
    users.delete(find(users, name).name(), Preconditions.of(request));
  }

  static User find(Users users, String name) {
    return users.find(name).orElseThrow(() -> Refusal.notFound("There is no user '" + name + "'"));
  }
}
