package dev.procession.web.kpi;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.google.common.collect.Lists;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.user.Role;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Goal;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.PeriodEnd;
import dev.procession.engine.kpi.Reading;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.AdHocKpis;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.Periods;
import dev.procession.web.filter.RequestedFilter;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.openapi.OpenApi;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process's KPIs, and measures that no KPI defines. */
@Path("api")
@Produces(MediaType.APPLICATION_JSON)
@RolesAllowed(Role.VIEWER)
public class KpiRoutes {
  private static final int MOST_DIMENSIONS = 5;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject KpiQueries queries;
  @Inject RequestedFilter filter;

  /**
   * A KPI over the period between {@code from} and {@code to}, each null where it has no bound.
   *
   * @param approximate whether any of its figures is known only within 1%
   * @param projection where a count or a sum in progress is heading
   * @param groups the rows by name, where there is one dimension
   * @param outside the far-off times that the series leaves out
   */
  public record Answer(
      String name,
      String title,
      @Nullable BigDecimal value,
      boolean approximate,
      @Nullable String unit,
      @Nullable BigDecimal target,
      Goal.@Nullable Status status,
      @Nullable Heading projection,
      boolean hidden,
      @Nullable Instant from,
      @Nullable Instant to,
      List<String> dimensions,
      @JsonInclude(Include.NON_NULL) @Nullable Map<String, @Nullable BigDecimal> groups,
      @JsonInclude(Include.NON_NULL) @Nullable List<Breakdowns.Group> rows,
      @JsonInclude(Include.NON_NULL) @Nullable List<Point> series,
      @JsonInclude(Include.NON_EMPTY) List<Outside> outside) {}

  /** The value that is expected at the period's end, in a range that holds four times in five. */
  public record Heading(BigDecimal value, BigDecimal low, BigDecimal high) {}

  /** The value in the step that begins at a time. */
  public record Point(Instant start, @Nullable BigDecimal value) {}

  /** The value between two times. */
  public record Outside(Instant from, Instant to, @Nullable BigDecimal value) {
    Outside(Reading.Outlier outlier) {
      this(outlier.interval().from(), outlier.interval().to(), outlier.estimate().value());
    }
  }

  @GET
  @Path("processes/{process}/kpis")
  @OpenApi.Summary("All its KPIs")
  @OpenApi.Takes({"selection", "step", "table"})
  @OpenApi.Answers(value = Answer.class, paged = true)
  public Response list(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Filter chosen = filter.of(generation.model());
    if (CsvTable.isWanted(parameters)) {
      List<Answer> all = read(generation, chosen, generation.model().kpis(), List.of());
      return new CsvTable(
              process + "-kpis",
              List.of("name", "title", "value", "unit", "target", "from", "to"),
              Lists.transform(
                  all,
                  kpi ->
                      CsvTable.row(
                          kpi.name(),
                          kpi.title(),
                          kpi.value(),
                          kpi.unit(),
                          kpi.target(),
                          kpi.from(),
                          kpi.to())))
          .answer(parameters);
    }
    Page<Kpi> page = parameters.paging().slice(generation.model().kpis());
    return Response.ok(new Page<>(read(generation, chosen, page.items(), List.of()), page.next()))
        .build();
  }

  @GET
  @Path("processes/{process}/kpis/{kpi}")
  @OpenApi.Summary("One KPI")
  @OpenApi.Takes({"filter", "dimensions", "step", "table"})
  @OpenApi.Answers(Answer.class)
  public Response get(@PathParam("process") String process, @PathParam("kpi") String name) {
    Generation generation = shown.generation(process);
    return one(generation, ShownGenerations.kpi(generation.model(), name));
  }

  @GET
  @Path("processes/{process}/measure")
  @OpenApi.Summary("A function of a value or a field, without defining a KPI")
  @OpenApi.Takes({"function", "filter", "dimensions", "step", "table"})
  @OpenApi.Answers(Answer.class)
  public Response measure(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    return one(generation, AdHocKpis.read(generation.model().vocabulary(), parameters.multimap()));
  }

  private Response one(Generation generation, Kpi kpi) {
    List<String> by = filter.dimensions();
    if (by.size() > MOST_DIMENSIONS) {
      throw Refusal.badRequest("The request is over the limit of 5 dimensions");
    }
    by.forEach(name -> generation.model().vocabulary().checkDimension(kpi, name));
    Answer answer = read(generation, filter.beside(generation.model()), List.of(kpi), by).get(0);
    return CsvTable.isWanted(parameters)
        ? table(generation.model(), answer, by).answer(parameters)
        : Response.ok(answer).build();
  }

  private List<Answer> read(Generation generation, Filter chosen, List<Kpi> kpis, List<String> by) {
    Period picked = Periods.read(parameters.multimap(), generation.model().zone());
    CalendarUnit step = parameters.oneOf("step", CalendarUnit.class);
    BiFunction<KpiReader, @Nullable Analysis, List<Answer>> reading =
        (reader, analysis) ->
            kpis.stream()
                .map(
                    own -> {
                      Kpi kpi = own.over(requireNonNullElse(picked, own.period()));
                      Interval interval = kpi.period().interval(reader.now(), reader.zone());
                      // The rows come first, since the total then follows from them.
                      List<Breakdowns.Group> rows =
                          analysis == null || by.isEmpty()
                              ? null
                              : analysis.kpis().groups(kpi, interval, by);
                      return answer(generation.model(), kpi, reader, step, rows, by);
                    })
                .toList();
    if (by.isEmpty() && chosen.atAnyTime().isEmpty() && kpis.stream().allMatch(Kpi::hasCells)) {
      return queries.fromCells(generation, (summary, reader) -> reading.apply(reader, null));
    }
    return filter.read(
        generation,
        chosen,
        analysis -> {
          by.forEach(analysis::checkField);
          analysis.kpis().expect(kpis);
          kpis.stream()
              .filter(kpi -> generation.model().kpi(kpi.name()).isEmpty())
              .forEach(analysis::checkMeasured);
          return queries.read(
              generation, analysis, (summary, reader) -> reading.apply(reader, analysis));
        });
  }

  private static Reading read(
      KpiReader reader, Kpi kpi, Interval interval, @Nullable CalendarUnit step) {
    try {
      return reader.read(kpi, interval, step);
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest(String.valueOf(e.getMessage()));
    }
  }

  private static Answer answer(
      Model model,
      Kpi kpi,
      KpiReader reader,
      @Nullable CalendarUnit step,
      @Nullable List<Breakdowns.Group> rows,
      List<String> by) {
    Interval interval = kpi.period().interval(reader.now(), reader.zone());
    Reading reading = read(reader, kpi, interval, step);
    KpiStanding standing =
        StandardKpis.goesByPeak(kpi) && kpi.goal().isSet()
            ? KpiStanding.asOnTile(reader, kpi)
            : KpiStanding.of(reader, kpi, reading.total());
    PeriodEnd end = standing.end();
    Map<String, @Nullable BigDecimal> groups = new TreeMap<>();
    if (rows != null && by.size() == 1) {
      rows.forEach(row -> groups.put(row.members().get(0), row.value()));
    }
    List<Reading.Point> series = reading.series();
    return new Answer(
        kpi.name(),
        kpi.title(),
        reading.value(),
        reading.anyApproximate(),
        kpi.isDuration() ? "s" : kpi.unit(),
        kpi.goal().target(),
        standing.status(),
        end == null ? null : new Heading(end.expected(), end.low(), end.high()),
        model.hides(kpi),
        interval.isOpenAtStart() ? null : interval.from(),
        interval.isOpenAtEnd() ? null : interval.to(),
        kpi.definition().dimensions(),
        by.size() == 1 ? groups : null,
        rows,
        series == null
            ? null
            : series.stream().map(point -> new Point(point.start(), point.value())).toList(),
        reading.outside().stream().map(Outside::new).toList());
  }

  /** The rows, or else the series, or else the one value. */
  private static CsvTable table(Model model, Answer kpi, List<String> by) {
    String name = model.process() + "-" + kpi.name();
    if (kpi.rows() != null && kpi.series() != null) {
      throw Refusal.badRequest("Expected either 'by' or 'step' for one table, but found both");
    } else if (kpi.rows() != null) {
      return new CsvTable(
          name,
          Stream.concat(by.stream(), Stream.of("value", "instances")).toList(),
          Lists.transform(
              kpi.rows(),
              row ->
                  Stream.concat(
                          row.members().stream(),
                          CsvTable.row(row.value(), row.instances()).stream())
                      .toList()));
    } else if (kpi.series() != null) {
      return new CsvTable(
          name,
          List.of("start", "value"),
          Lists.transform(
              kpi.series(),
              point ->
                  CsvTable.row(
                      DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                          point.start().atZone(model.zone())),
                      point.value())));
    }
    return new CsvTable(name, List.of("value"), List.of(CsvTable.row(kpi.value())));
  }
}
