package dev.procession.web.user;

import dev.procession.ejb.user.Passwords;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.Users;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;

/** The caller's own account. */
@Path("api/account")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class AccountRoutes {
  @Inject HttpServletRequest request;
  @Inject Users users;
  @Inject Passwords passwords;

  @GET
  @OpenApi.Summary("The caller")
  public UserRoutes.Answer get() {
    return UserRoutes.Answer.of(Caller.of(request));
  }

  @PUT
  @Path("password")
  @OpenApi.Summary("Changes the caller's password")
  @OpenApi.Body("NewPassword")
  public void changePassword() throws IOException {
    JsonFields fields = JsonFields.of(request).withKeys("current", "password");
    String name = Caller.of(request).name();
    if (passwords.check(name, fields.required("current"), request.getRemoteAddr()).isEmpty()) {
      throw Refusal.badRequest("The current password is wrong");
    }
    users.setPassword(name, fields.required("password"));
  }
}
