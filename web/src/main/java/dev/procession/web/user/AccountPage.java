package dev.procession.web.user;

import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.Tokens;
import dev.procession.web.page.Html;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** The caller's password and tokens. */
@Path("account")
@RolesAllowed(Role.VIEWER)
public class AccountPage {
  @Inject HttpServletRequest request;
  @Inject Tokens tokens;

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show() {
    return new Html("account", tokens.list(Caller.of(request).name(), Paging.WHOLE).items());
  }
}
