package dev.procession.web.alert;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.user.Role;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** How mail is sent. */
@Path("api/mail")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.ADMIN)
public class MailRoutes {
  private static final int SUBMISSION_PORT = 587;

  @Inject HttpServletRequest request;
  @Inject MailSettings settings;

  /**
   * The settings, without the password.
   *
   * @param warning a side effect of the change
   */
  public record Answer(
      String host,
      int port,
      String security,
      @Nullable String user,
      String sender,
      String site,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String warning) {}

  @GET
  @OpenApi.Summary("How mail is sent")
  @OpenApi.Answers(Answer.class)
  public Response get() {
    return answer(null);
  }

  @PUT
  @OpenApi.Summary("Sets that")
  @OpenApi.Takes({"ifNoneMatch", "ifMatch"})
  @OpenApi.Body("Mail")
  @OpenApi.Answers(Answer.class)
  public Response put(@Context UriInfo address) throws IOException {
    JsonFields fields =
        JsonFields.of(request)
            .withKeys("host", "port", "security", "user", "password", "sender", "site");
    boolean passwordDeleted =
        settings.save(
            new MailSettings.Smtp(
                fields.required("host"),
                fields.number("port", SUBMISSION_PORT),
                requireNonNullElse(fields.text("security"), "starttls"),
                fields.text("user"),
                fields.text("password"),
                fields.required("sender"),
                requireNonNullElse(fields.text("site"), address.getBaseUri().toString())),
            Preconditions.of(request));
    return answer(
        passwordDeleted
            ? "The mail server is set. It has no user, so its password is deleted."
            : null);
  }

  private Response answer(@Nullable String warning) {
    MailSettings.Stored stored =
        settings.find().orElseThrow(() -> Refusal.notFound("No mail server is set"));
    MailSettings.Smtp smtp = stored.smtp();
    return Response.ok(
            new Answer(
                smtp.host(),
                smtp.port(),
                smtp.security(),
                smtp.user(),
                smtp.sender(),
                smtp.site(),
                warning))
        .tag(stored.version())
        .build();
  }
}
