package dev.procession.web.logfile;

import dev.procession.ejb.catalog.Processes;
import dev.procession.ejb.user.Role;
import dev.procession.web.page.Html;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;

/** The form that uploads an event log. */
@Path("operations/import")
@RolesAllowed(Role.ADMIN)
public class ImportPage {
  @Inject HttpServletRequest request;
  @Inject Processes processes;

  @GET
  @Produces(Html.MEDIA_TYPE)
  public Html show() {
    return new Html("operations/upload", processes.allNames(Caller.of(request)));
  }
}
