package dev.procession.web.view;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.delivery.view.MailSchedule;
import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.ViewMails;
import dev.procession.ejb.user.Role;
import dev.procession.engine.field.Mismatch;
import dev.procession.web.http.JsonFields;
import dev.procession.web.http.Preconditions;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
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
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** The caller's own mail of a view. */
@Path("api/processes/{process}/views/{id}/mail")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class ViewMailRoutes {
  private static final int LONGEST_MONTH = 31;

  @Inject HttpServletRequest request;
  @Inject ShownGenerations shown;
  @Inject RequestedView requested;
  @Inject ViewMails mails;
  @Inject MailSettings settings;

  /**
   * A schedule, and how its deliveries go.
   *
   * @param weekday of a weekly mail
   * @param day of a monthly mail
   * @param warning why no mail can go out
   */
  public record Answer(
      String address,
      MailSchedule.Frequency frequency,
      @Nullable DayOfWeek weekday,
      @Nullable Integer day,
      String time,
      String zone,
      Instant next,
      boolean waiting,
      @Nullable Instant delivered,
      @Nullable String failure,
      @Nullable String warning) {}

  @GET
  @OpenApi.Summary("When the caller gets a view by mail")
  @OpenApi.Answers(Answer.class)
  public Response get(@PathParam("process") String process, @PathParam("id") long id) {
    return answer(requested.find(process, id));
  }

  @PUT
  @OpenApi.Summary("Sets that")
  @OpenApi.Takes({"ifNoneMatch", "ifMatch"})
  @OpenApi.Body("ViewMail")
  @OpenApi.Answers(Answer.class)
  public Response put(@PathParam("process") String process, @PathParam("id") long id)
      throws IOException {
    SavedView view = requested.find(process, id);
    JsonFields fields =
        JsonFields.of(request).withKeys("address", "frequency", "weekday", "day", "time", "zone");
    MailSchedule schedule = schedule(fields, shown.evenIfFaulty(process).model().zone());
    mails.set(
        view, Caller.of(request), fields.required("address"), schedule, Preconditions.of(request));
    return answer(view);
  }

  @POST
  @Path("send")
  @OpenApi.Summary("Sends one now, unless one is on its way")
  @OpenApi.Takes("ifMatch")
  @OpenApi.Answers(Answer.class)
  public Response send(@PathParam("process") String process, @PathParam("id") long id) {
    SavedView view = requested.find(process, id);
    mails.sendNow(view, Caller.of(request), Preconditions.of(request));
    return answer(view);
  }

  @DELETE
  @OpenApi.Summary("Stops the mail")
  @OpenApi.Takes("ifMatch")
  public void stop(@PathParam("process") String process, @PathParam("id") long id) {
    mails.stop(requested.find(process, id), Caller.of(request), Preconditions.of(request));
  }

  private static MailSchedule schedule(JsonFields fields, ZoneId ofProcess) {
    MailSchedule.Frequency frequency =
        constant(
            MailSchedule.Frequency.class,
            fields.required("frequency"),
            "'frequency' to be daily, weekly or monthly");
    int day =
        switch (frequency) {
          case DAILY -> 0;
          case WEEKLY ->
              constant(
                      DayOfWeek.class,
                      requireNonNullElse(fields.text("weekday"), "monday"),
                      "a weekday such as monday")
                  .getValue();
          case MONTHLY -> fields.number("day", 1);
        };
    if (frequency == MailSchedule.Frequency.MONTHLY && (day < 1 || day > LONGEST_MONTH)) {
      throw Refusal.badRequest("Expected a day from 1 to 31, but found " + day);
    }
    String time = requireNonNullElse(fields.text("time"), "08:00");
    if (!time.matches("([01]\\d|2[0-3]):[0-5]\\d")) {
      throw Mismatch.of("a time such as 08:00", time);
    }
    String zone = requireNonNullElse(fields.text("zone"), ofProcess.getId());
    try {
      return new MailSchedule(frequency, day, LocalTime.parse(time), ZoneId.of(zone));
    } catch (DateTimeException e) {
      throw Mismatch.of("a time zone such as Europe/Berlin", zone);
    }
  }

  private static <E extends Enum<E>> E constant(Class<E> type, String word, String expected) {
    return Enums.getIfPresent(type, Ascii.toUpperCase(word))
        .toJavaUtil()
        .orElseThrow(() -> Mismatch.of(expected, word));
  }

  private Response answer(SavedView view) {
    ViewMails.ViewMail mail = mails.of(Caller.of(request)).get(view.id());
    if (mail == null) {
      throw Refusal.notFound("You do not get this view by mail");
    }
    MailSchedule schedule = mail.schedule();
    return Response.ok(
            new Answer(
                mail.address(),
                schedule.frequency(),
                schedule.frequency() == MailSchedule.Frequency.WEEKLY
                    ? DayOfWeek.of(schedule.day())
                    : null,
                schedule.frequency() == MailSchedule.Frequency.MONTHLY ? schedule.day() : null,
                schedule.time().toString(),
                schedule.zone().getId(),
                mail.next(),
                mail.waiting(),
                mail.delivered(),
                mail.failure(),
                settings.find().isPresent()
                    ? null
                    : "No mail goes out until an admin sets a mail server"))
        .tag(mail.version())
        .build();
  }
}
