package dev.procession.web.model;

import dev.procession.ejb.model.ChangeRequest;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Preconditions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;

/** Reads who asks for a deployment or a KPI edit, and on what terms. */
public final class ChangeRequests {
  private ChangeRequests() {}

  public static ChangeRequest of(HttpServletRequest request, UriInfo address) {
    String confirm = new Parameters(address).oneOf("confirm", List.of("true", "false"));
    return new ChangeRequest(
        request.getRemoteUser(), Preconditions.of(request), "true".equals(confirm));
  }
}
