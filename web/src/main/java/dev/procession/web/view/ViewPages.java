package dev.procession.web.view;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.primitives.Longs;
import dev.procession.ejb.analysis.Forecasters;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.delivery.mail.MailSettings;
import dev.procession.ejb.delivery.view.MailSchedule;
import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.SavedViews;
import dev.procession.ejb.delivery.view.ViewMails;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.ejb.user.Role;
import dev.procession.ejb.user.User;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.web.explore.ExploreChoices;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.kpi.KpiPages;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import dev.procession.web.signin.Caller;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The list of a process's views, one view, its editor, and the page of its mail. */
@Path("processes/{process}/views")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class ViewPages {
  private static final Facts.Wait PATIENCE = new Facts.Wait(Duration.ofSeconds(8), true);

  @Inject HttpServletRequest request;
  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject SavedViews views;
  @Inject ViewMails mails;
  @Inject MailSettings settings;
  @Inject RequestedView requested;
  @Inject ViewReader reader;
  @Inject KpiQueries kpis;
  @Inject Forecasters forecasters;

  /**
   * The views that a user sees.
   *
   * @param bar carries the filter of the tab before on to the next
   * @param mails the user's, by their view
   */
  public record Listed(FilterBar bar, List<SavedView> views, Map<Long, ViewMails.ViewMail> mails) {}

  /** One view, with the user's mail of it. */
  public record Shown(ViewFigures figures, ViewMails.@Nullable ViewMail mail) {}

  /**
   * The editor.
   *
   * @param view null for a new one
   * @param others the tiles that could be chosen too
   */
  public record Edited(
      FilterBar bar, @Nullable SavedView view, List<ViewPart> chosen, List<ViewPart> others) {}

  /**
   * The popup that adds a table or a list to a view.
   *
   * @param editor the address of a new view with it
   */
  public record Adding(ViewLinks links, List<Target> targets, String editor) {}

  /** A view that the user may change, and the part as that view would hold it. */
  public record Target(SavedView view, ViewPart part) {}

  /** The page of a user's mail of a view. */
  public record Mailed(
      Model model,
      SavedView view,
      ViewMails.@Nullable ViewMail mail,
      boolean hasServer,
      Freshness freshness) {
    /** The user's, or else the one that the form begins with. */
    public MailSchedule schedule() {
      return mail == null
          ? new MailSchedule(MailSchedule.Frequency.WEEKLY, 1, LocalTime.of(8, 0), model.zone())
          : mail.schedule();
    }

    /** The zones that are named after a place, and the chosen one. */
    public List<String> zones() {
      return Stream.concat(
              Stream.of(schedule().zone().getId(), model.zone().getId(), "UTC"),
              ZoneId.getAvailableZoneIds().stream()
                  .filter(id -> id.matches("(?!Etc|SystemV)\\w+/.+"))
                  .sorted())
          .distinct()
          .toList();
    }
  }

  @GET
  public Html list(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    User user = Caller.of(request);
    return new Html(
        "view/list",
        new Listed(
            pages.bar(generation, new ViewLinks(process).all()),
            views.list(generation.processId(), user),
            mails.of(user)));
  }

  @GET
  @Path("{id}")
  public Html show(@PathParam("process") String process, @PathParam("id") long id) {
    User user = Caller.of(request);
    ViewReader.Question question =
        new ViewReader.Question(
            user,
            shown.generation(process),
            requested.find(process, id),
            PATIENCE,
            ViewTable.MOST_SHOWN);
    return new Html("view/page", new Shown(reader.read(question), mails.of(user).get(id)));
  }

  @GET
  @Path("edit")
  public Html edit(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    Model model = generation.model();
    String id = parameters.text(ViewLinks.ID);
    SavedView view =
        id == null ? null : requested.toChange(process, requireNonNullElse(Longs.tryParse(id), 0L));
    FilterBar asked = pages.bar(generation, new ViewLinks(process).editor(""));
    FilterBar bar = pages.read(generation, asked, (analysis, counted) -> counted).bar();
    String first = parameters.text(ViewLinks.PART);
    List<ViewPart> chosen =
        first == null ? ofDashboard(generation) : List.of(new ViewCheck(model, null).part(first));
    List<ViewPart> parts = view == null ? chosen : view.content().parts();
    return new Html(
        "view/editor",
        new Edited(
            bar,
            view,
            parts,
            tiles(model.allKpis().stream()).filter(tile -> !parts.contains(tile)).toList()));
  }

  @GET
  @Path("add")
  public Html add(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    User user = Caller.of(request);
    ViewLinks links = new ViewLinks(process);
    ViewPart part;
    try {
      part =
          asShown(
              generation,
              ViewPart.of(requireNonNullElse(parameters.text(ViewLinks.PART), "list:")));
    } catch (Mismatch e) {
      return new Html("view/unfit", e.reason());
    }
    // A new view takes a table's filter and period for all its parts.
    ViewQuery whole =
        new ViewQuery(
            part.kind() == ViewPart.Kind.TABLE
                ? Links.parameters(
                    Links.only(ViewQuery.of(part.text()).suffix(), ViewQuery.OF_VIEW))
                : List.of());
    return new Html(
        "view/adding",
        new Adding(
            links,
            views.list(generation.processId(), user).stream()
                .filter(view -> view.mayBeChangedBy(user))
                .map(
                    view ->
                        new Target(
                            view, ViewQuery.beyond(part, ViewQuery.of(view.content().query()))))
                .toList(),
            Links.with(
                links.editor(whole.suffix()),
                ViewLinks.PART,
                ViewQuery.beyond(part, whole).spelled())));
  }

  @GET
  @Path("{id}/mail")
  public Html mail(@PathParam("process") String process, @PathParam("id") long id) {
    Generation generation = shown.evenIfFaulty(process);
    return new Html(
        "view/schedule",
        new Mailed(
            generation.model(),
            requested.find(process, id),
            mails.of(Caller.of(request)).get(id),
            settings.find().isPresent(),
            reader.freshness(generation)));
  }

  /** The address of Explore may have choices that its page replaces or leaves out. */
  private ViewPart asShown(Generation generation, ViewPart asked) {
    ViewCheck check = new ViewCheck(generation.model(), null);
    if (asked.kind() != ViewPart.Kind.TABLE) {
      return check.part(asked.spelled() + queueOrder(generation, asked));
    }
    ViewQuery query = ViewQuery.of(asked.text());
    FilterBar bar = FilterBar.of(generation.model(), query.suffix());
    ExploreChoices choices =
        pages
            .read(generation, bar, (analysis, checked) -> ExploreChoices.of(checked, analysis))
            .content();
    if (choices == null) {
      throw new Mismatch("The server is preparing this table. Load the page again in a moment");
    }
    Exploration table = choices.view();
    String rest =
        Links.without(query.suffix(), "measure", "function", "by").replaceFirst("^[?]", "&");
    String chosen =
        new Exploration(table.measure(), table.function(), table.by(), ImmutableListMultimap.of())
            .query();
    return check.part(new ViewPart(asked.kind(), chosen + rest).spelled());
  }

  /** The order that the work queue has where its address names none, as a further parameter. */
  private String queueOrder(Generation generation, ViewPart list) {
    if (!parameters.isTrue(ViewLinks.QUEUE) || !ViewQuery.of(list.text()).first("sort").isEmpty()) {
      return "";
    }
    // In a list, a model's own value hides the built-in one of its name.
    Model model = generation.model();
    if (!model.declares("risk") && forecasters.of(generation, PATIENCE).knowsRisks()) {
      return "&sort=-risk";
    }
    return model.declares("age") ? "&sort=started" : "&sort=-age";
  }

  private List<ViewPart> ofDashboard(Generation generation) {
    return tiles(KpiPages.onDashboard(generation.model(), kpis.statuses(generation)).stream())
        .toList();
  }

  private static Stream<ViewPart> tiles(Stream<Kpi> kpis) {
    return kpis.map(kpi -> new ViewPart(ViewPart.Kind.TILE, kpi.name()));
  }
}
