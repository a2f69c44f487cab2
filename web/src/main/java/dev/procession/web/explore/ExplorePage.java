package dev.procession.web.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.fact.AnswerTooLargeException;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Filter;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.http.CsvTable;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.kpi.KeptView;
import dev.procession.web.kpi.Tiles;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The page Explore, and its table as CSV. */
@Path("processes/{process}/explore")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class ExplorePage {
  private static final int ROWS_ON_A_PAGE = 2_000;

  /** In this header, a live page sends the {@link View#stamp} of what it shows. */
  private static final String SHOWN = "Procession-Shown";

  private static final String LOADING = "loading";

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject StatusReader statuses;

  /**
   * What the template shows.
   *
   * @param choices null while the facts are being loaded
   * @param figures null then, and where the page has them already
   * @param stamp changes when the figures do
   */
  public record View(
      FilterBar bar,
      Freshness freshness,
      @Nullable ExploreChoices choices,
      @Nullable Figures figures,
      String stamp) {
    /** The view in its period, to be kept as a KPI. */
    public KeptView kept() {
      ExploreChoices chosen = requireNonNull(choices);
      return new KeptView(bar.model(), chosen.view(), bar.inPeriod(chosen.measured()).period());
    }

    /** The name of the KPI that the view was opened from, to be changed. */
    public @Nullable String changing() {
      return Iterables.getFirst(Links.multimap(bar.address()).get(KeptView.CHANGING), null);
    }
  }

  /** What the choices come to. */
  public sealed interface Figures {}

  /**
   * A measure by its dimensions.
   *
   * @param rows those of the table that are on this page
   */
  public record Grouped(Tiles.Tile tile, GroupTable table, Page<GroupRow> rows, boolean first)
      implements Figures {
    public GroupBars bars() {
      return GroupBars.of(table);
    }

    public GroupGrid grid() {
      return GroupGrid.of(table);
    }
  }

  /** How a value is spread. */
  public record Spread(Histogram histogram) implements Figures {}

  /** More rows than an answer may have. */
  public record TooMany() implements Figures {}

  private record Read(ExploreChoices choices, Figures figures) {}

  @GET
  public Response show(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    FilterBar asked = pages.bar(generation, Links.explore(process));
    if (CsvTable.isWanted(parameters)) {
      return csv(pages.read(generation, asked, this::read));
    }
    if (parameters.exact("measure") == null) {
      // The address gets the choice, so that it holds while the figures change.
      String address = Links.withQueryOf(Links.explore(process), parameters);
      String first =
          pages
              .read(
                  generation,
                  asked,
                  (analysis, bar) -> FirstView.of(model, address, analysis.of(Filter.NONE)))
              .content();
      if (first != null) {
        return Html.seeOther(first);
      }
      return Response.ok(page(generation, new FilteredPages.Filtered<>(asked, null))).build();
    }
    return live(pages.live(() -> page(generation, pages.read(generation, asked, this::read))));
  }

  private Html page(Generation generation, FilteredPages.Filtered<Read> filtered) {
    FilterBar bar = filtered.bar();
    Freshness freshness = Freshness.of(statuses.read(generation), bar.model().zone());
    Read read = filtered.content();
    return new Html(
        "explore/page",
        read == null
            ? new View(bar, freshness, null, null, LOADING)
            : new View(
                bar,
                freshness,
                read.choices(),
                read.figures(),
                stamp(bar, freshness, read.figures())));
  }

  /** Thousands of rows are not sent and drawn again every two seconds, unless they have changed. */
  private Response live(Html page) {
    View view = (View) page.page();
    String onThePage = request.getHeader(SHOWN);
    if (view.stamp().equals(onThePage)) {
      View bare = new View(view.bar(), view.freshness(), view.choices(), null, view.stamp());
      return Response.ok(new Html(page.template(), bare)).header("HX-Reswap", "none").build();
    }
    // A page that was loading lacks the choices, which no poll brings.
    return LOADING.equals(onThePage)
        ? Response.noContent().header("HX-Refresh", "true").build()
        : Response.ok(page).build();
  }

  private static String stamp(FilterBar bar, Freshness freshness, Figures figures) {
    Object shown = figures;
    if (figures instanceof Grouped grouped) {
      GroupTable table = grouped.table();
      Kpi kpi = table.headline().kpi();
      Tiles.Tile tile = grouped.tile();
      shown =
          Arrays.asList(
              kpi.title(),
              kpi.unit(),
              kpi.goal(),
              table.headline().interval(),
              table.before(),
              table.rows(),
              table.total(),
              tile.trend(),
              tile.outside());
    }
    List<Object> all = List.of(requireNonNull(bar.counts()).current(), freshness.delay(), shown);
    return Hashing.farmHashFingerprint64().hashString(all.toString(), UTF_8).toString();
  }

  private Read read(Analysis analysis, FilterBar bar) {
    ExploreChoices choices = ExploreChoices.of(bar, analysis);
    try {
      String of = Exploration.valueOf(choices.view().measure());
      return new Read(
          choices,
          of != null && choices.isHistogram()
              ? new Spread(Histogram.read(bar, of, analysis))
              : grouped(analysis, bar, choices));
    } catch (AnswerTooLargeException e) {
      return new Read(choices, new TooMany());
    }
  }

  private Grouped grouped(Analysis analysis, FilterBar bar, ExploreChoices choices) {
    GroupTable table =
        GroupTable.read(analysis, bar, choices, Strings.nullToEmpty(parameters.text("sort")));
    String cursor = parameters.text("cursor");
    return new Grouped(
        GroupTable.tiles(analysis, bar).large(bar.inPeriod(choices.measured()), null),
        table,
        new Paging(ROWS_ON_A_PAGE, cursor).slice(table.rows()),
        cursor == null);
  }

  /** A file cannot say what was left out of it, so it is refused instead. */
  private Response csv(FilteredPages.Filtered<Read> filtered) {
    Read read = filtered.content();
    if (read == null) {
      throw new Refusal(
          Response.Status.SERVICE_UNAVAILABLE,
          "The server is preparing these figures. Try again soon");
    }
    FilterBar bar = filtered.bar();
    Optional<String> problem =
        Stream.of(
                Stream.ofNullable(bar.picker().problem()),
                bar.problems().stream(),
                read.choices().problems().stream())
            .flatMap(each -> each)
            .findFirst();
    if (problem.isEmpty() && read.figures() instanceof Grouped grouped) {
      return grouped.table().csv().answer(parameters);
    }
    throw Refusal.badRequest(
        problem.orElse("Expected a view with a table of at most about 200,000 rows"));
  }
}
