package dev.procession.web.page;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;

/**
 * A page, as a route's answer.
 *
 * @param template its name under {@code src/main/jte}, without the extension
 * @param page what the template receives as {@code page}, beside the {@code user}
 */
public record Html(String template, Object page) {
  public static final String MEDIA_TYPE = "text/html;charset=UTF-8";

  /** Sends the browser to another page. */
  public static Response seeOther(String address) {
    return Response.status(Response.Status.SEE_OTHER).header(HttpHeaders.LOCATION, address).build();
  }
}
