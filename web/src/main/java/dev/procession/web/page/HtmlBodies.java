package dev.procession.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.procession.ejb.user.User;
import dev.procession.web.signin.Caller;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyWriter;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** Fills a page's template. It escapes every value for the place in the HTML where it lands. */
@Provider
public class HtmlBodies implements MessageBodyWriter<Html> {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  @SuppressWarnings("NullAway.Init")
  @Context
  HttpServletRequest request;

  @Override
  public boolean isWriteable(
      Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
    return type == Html.class;
  }

  @Override
  public void writeTo(
      Html html,
      Class<?> type,
      Type generic,
      Annotation[] annotations,
      MediaType media,
      MultivaluedMap<String, Object> headers,
      OutputStream out)
      throws IOException {
    User user = Caller.find(request);
    ConcurrentMap<String, byte[]> shared = html.byRole();
    out.write(
        shared == null || user == null
            ? fill(html, user)
            : shared.computeIfAbsent(user.role(), role -> fill(html, user.anonymous())));
  }

  private static byte[] fill(Html html, @Nullable User user) {
    Map<String, @Nullable Object> parameters = new HashMap<>();
    parameters.put("page", html.page());
    parameters.put("user", user);
    StringOutput text = new StringOutput();
    TEMPLATES.render(html.template() + ".jte", parameters, text);
    return text.toString().getBytes(UTF_8);
  }
}
