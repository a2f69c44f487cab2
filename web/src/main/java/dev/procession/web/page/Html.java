package dev.procession.web.page;

import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * A page, as a route's answer.
 *
 * @param template its name under {@code src/main/jte}, without the extension
 * @param page what the template receives as {@code page}, beside the {@code user}
 * @param byRole of a page that viewers share, what the template has made of it for each role
 */
public record Html(String template, Object page, @Nullable ConcurrentMap<String, byte[]> byRole) {
  public static final String MEDIA_TYPE = "text/html;charset=UTF-8";

  public Html(String template, Object page) {
    this(template, page, null);
  }

  /** The same page, to be filled in only once for all users of a role, and without their names. */
  Html shared() {
    return new Html(template, page, new ConcurrentHashMap<>());
  }

  /** Sends the browser to another page. */
  public static Response seeOther(String address) {
    return Response.status(Response.Status.SEE_OTHER).header(HttpHeaders.LOCATION, address).build();
  }
}
