package dev.procession.web.logfile;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.Timelines;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.Role;
import dev.procession.engine.logfile.export.EventSource;
import dev.procession.engine.logfile.export.LogFormat;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;

/** All events of a process, as a file. */
@Path("api/processes/{process}/export/events")
@RolesAllowed(Role.VIEWER)
public class EventExportRoutes {
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject Timelines timelines;

  @GET
  @OpenApi.Summary("All events, as a file")
  @OpenApi.Takes({"format", "bom"})
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response get(@PathParam("process") String process) {
    LogFormat format =
        requireNonNullElse(parameters.oneOf("format", LogFormat.class), LogFormat.CSV);
    Generation generation = shown.generation(process);
    EventSource source = visitor -> timelines.each(generation, visitor);
    return new Download(
            process + "." + format.extension(),
            format.mediaType(),
            out -> format.write(process, source, out))
        .answer(parameters);
  }
}
