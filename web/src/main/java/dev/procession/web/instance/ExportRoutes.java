package dev.procession.web.instance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.api.Event;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.analysis.Timelines;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.user.Role;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.field.Column;
import dev.procession.engine.logfile.export.EventSource;
import dev.procession.engine.logfile.export.LogFormat;
import dev.procession.engine.logfile.export.TableWriter;
import dev.procession.engine.model.ModelLinks;
import dev.procession.parquet.ParquetWriter;
import dev.procession.web.filter.RequestedFilter;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Download;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a process's instances or events as a file. */
@Path("api/processes/{process}/export")
@RolesAllowed(Role.VIEWER)
public class ExportRoutes {
  private static final List<String> FIXED =
      List.of("instance", "status", "started", "ended", "duration", "span", "events");

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject RequestedInstances instances;
  @Inject RequestedFilter filter;
  @Inject Timelines timelines;

  /** The formats that can hold instances. */
  enum TableFormat {
    CSV,
    PARQUET
  }

  /** The list of instances as a table, with the filters and the order of its page. */
  @GET
  @Path("instances")
  @OpenApi.Summary("Instances as CSV or Parquet")
  @OpenApi.Takes({"sort", "selection", "tableFormat", "bom"})
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response instances(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    return table(generation, instances.all(generation)::forEach).answer(parameters);
  }

  @GET
  @Path("events")
  @OpenApi.Summary("The events of the instances, as a file")
  @OpenApi.Takes({"format", "selection", "bom"})
  @OpenApi.Answers(description = "A file.", mediaType = "*/*")
  public Response events(@PathParam("process") String process) {
    LogFormat format =
        requireNonNullElse(parameters.oneOf("format", LogFormat.class), LogFormat.CSV);
    Generation generation = shown.evenIfFaulty(process);
    EventSource source = events(generation);
    return new Download(
            process + "." + format.extension(),
            format.mediaType(),
            format.isText(),
            out -> format.write(process, source, out, ParquetWriter::new))
        .answer(parameters);
  }

  /**
   * Without a filter it reads the log alone, and so also has the events that are not applied yet.
   */
  private EventSource events(Generation generation) {
    Predicate<String> sees = Caller.of(request)::sees;
    if (filter.of(generation.model()).isEmpty()) {
      return visitor -> timelines.each(generation, sees, exporting(generation, visitor));
    }
    Iterable<String> ids =
        instances.ids(
            generation,
            new InstanceOrder(generation.model().vocabulary().column("instance"), false));
    return visitor -> timelines.each(generation, ids, sees, exporting(generation, visitor));
  }

  private static BiConsumer<String, List<LoggedEvent>> exporting(
      Generation generation, BiConsumer<String, List<Event>> visitor) {
    ModelLinks links = generation.model().links();
    return (id, events) ->
        visitor.accept(id, events.stream().map(event -> links.exported(id, event)).toList());
  }

  private Download table(Generation generation, Consumer<Consumer<InstanceAnswer>> selected) {
    List<Column> columns =
        Stream.concat(
                new ValueWording(generation.model()).columns().stream(),
                instances.named(generation.model()).stream())
            .toList();
    List<String> own = columns.stream().map(Column::name).toList();
    List<String> header =
        Stream.concat(FIXED.stream().map(name -> heading(name, own)), own.stream()).toList();
    String process = generation.model().process();
    Consumer<Consumer<List<@Nullable Object>>> rows =
        out -> {
          selected.accept(
              instance -> out.accept(row(instance, columns, generation.model().zone())));
          // The instances of a retired version are swept away, so some may have been missed.
          if (shown.evenIfFaulty(process).id() != generation.id()) {
            throw new Refusal(Status.SERVICE_UNAVAILABLE, "The model changed during the export");
          }
        };
    if (parameters.oneOf("format", TableFormat.class) == TableFormat.PARQUET) {
      return new Download(
          process + "-instances.parquet",
          LogFormat.PARQUET.mediaType(),
          false,
          out -> InstanceParquet.write(header, columns, rows, out));
    }
    return new Download(
        process + "-instances.csv",
        LogFormat.CSV.mediaType(),
        out -> {
          TableWriter table = new TableWriter(out);
          table.row(header);
          rows.accept(table::row);
          table.flush();
        });
  }

  /** A fixed column gets a prefix if the model has a value of its name, such as {@code status}. */
  private static String heading(String fixed, List<String> own) {
    return own.contains(fixed) ? "procession:" + fixed : fixed;
  }

  private static List<@Nullable Object> row(
      InstanceAnswer instance, List<Column> own, ZoneId zone) {
    List<@Nullable Object> row =
        new ArrayList<>(
            Arrays.asList(
                instance.id(),
                instance.status(),
                CsvTable.time(instance.started(), zone),
                CsvTable.time(instance.ended(), zone),
                instance.values().get("duration"),
                instance.values().get("span"),
                instance.events()));
    for (Column column : own) {
      JsonNode value = instance.values().get(column.name());
      boolean isTime = column.kind() == Column.Kind.TIME && value != null && value.isTextual();
      row.add(isTime ? CsvTable.time(Instant.parse(requireNonNull(value).asText()), zone) : value);
    }
    return row;
  }
}
