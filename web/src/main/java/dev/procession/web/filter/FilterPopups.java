package dev.procession.web.filter;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.Offers;
import dev.procession.ejb.analysis.ProcessMaps;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Paging;
import dev.procession.ejb.user.Role;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.kpi.CalendarUnit;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.map.View;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.engine.wording.Wording;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.page.Html;
import dev.procession.web.page.Links;
import jakarta.annotation.security.RolesAllowed;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The parts of the filter bar that are fetched when they are opened. */
@Path("processes/{process}/filter")
@Produces(Html.MEDIA_TYPE)
@RolesAllowed(Role.VIEWER)
public class FilterPopups {
  private static final int MOST_CHOICES = 100;
  private static final int MOST_ACTIVITIES = 1000;

  /** A number with more different values is only compared. */
  private static final int FEW_NUMBERS = 40;

  @Inject Parameters parameters;
  @Inject ShownGenerations shown;
  @Inject FilteredPages pages;
  @Inject ProcessMaps maps;
  @Inject KpiQueries kpis;

  /** A year, and those of its quarters in which instances started. */
  public record Year(FilterBar.Chip whole, List<FilterBar.Chip> quarters) {}

  /** Gives the form. With {@code apply}, sends the browser back to the page with the new part. */
  @GET
  @Path("form")
  public Response form(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    String back = back(process);
    String what = Strings.nullToEmpty(parameters.exact("what"));
    String problem = null;
    if (parameters.text("apply") != null) {
      try {
        return Response.noContent().header("HX-Redirect", applied(generation, back, what)).build();
      } catch (Mismatch e) {
        problem = e.reason();
      }
    }
    String refusal = problem;
    FilterBar others = FilterBar.of(generation.model(), withoutTicked(back, what));
    FilterForm form =
        pages
            .read(
                generation,
                others,
                (analysis, bar) -> form(generation, analysis, back, what, refusal))
            .content();
    return Response.ok(
            form == null ? new Html("filter/loading", process) : new Html("filter/form", form))
        .build();
  }

  @GET
  @Path("quarters")
  public Html quarters(@PathParam("process") String process) {
    Generation generation = shown.generation(process);
    ZoneId zone = generation.model().zone();
    String bare = PeriodPicker.without(back(process));
    Set<Instant> quarters =
        kpis.fromCells(
            generation,
            (summary, reader) ->
                reader
                    .source()
                    .counts(Set.of(AggregateChanges.SPAN), Interval.ALL, CalendarUnit.QUARTER)
                    .keySet());
    BiFunction<Instant, CalendarUnit, FilterBar.Chip> link =
        (start, unit) -> {
          String from = Links.with(bare, "from", LocalDate.ofInstant(start, zone));
          return new FilterBar.Chip(
              Wording.pattern(unit == CalendarUnit.YEAR ? "uuuu" : "QQQ uuuu")
                  .format(start.atZone(zone)),
              Links.with(
                  from, "through", LocalDate.ofInstant(unit.next(start, zone), zone).minusDays(1)));
        };
    List<Year> years = new ArrayList<>();
    Multimaps.index(quarters, start -> CalendarUnit.YEAR.start(start, zone))
        .asMap()
        .forEach(
            (year, starts) ->
                years.add(
                    0,
                    new Year(
                        link.apply(year, CalendarUnit.YEAR),
                        starts.stream()
                            .map(start -> link.apply(start, CalendarUnit.QUARTER))
                            .toList())));
    return new Html("filter/quarters", years);
  }

  /** The page to go back to. It must be one of this process, so that no link can lead elsewhere. */
  private String back(String process) {
    String back = Strings.nullToEmpty(parameters.exact("back"));
    String dashboard = Links.dashboard(process);
    boolean own =
        back.startsWith(dashboard)
            && back.substring(dashboard.length())
                .matches("(/[a-z]+(/[\\w%]+)?)?(\\?[\\w%=&.~-]*)?");
    try {
      return own ? Links.of(Links.path(back), Links.parameters(back)) : dashboard;
    } catch (IllegalArgumentException garbled) {
      return dashboard;
    }
  }

  /** The ticks of the form replace those that the address has of the same value, or of variants. */
  private static String withoutTicked(String address, String what) {
    if (what.equals("variant")) {
      return Links.without(address, "variant");
    }
    String start = tickPrefix(what);
    return Links.of(
        Links.path(address),
        Links.parameters(address).stream()
            .filter(
                each ->
                    !(what.startsWith(FilterForm.VALUE)
                        && each.getKey().equals("in")
                        && each.getValue().startsWith(start)))
            .toList());
  }

  private static String tickPrefix(String what) {
    return what.startsWith(FilterForm.VALUE)
        ? Fields.spelled(what.substring(FilterForm.VALUE.length())) + "="
        : "";
  }

  private String applied(Generation generation, String back, String what) {
    ListMultimap<String, String> part = LinkedListMultimap.create();
    List<String> ticked = parameters.all("tick");
    String value = parameters.text("value");
    if (what.startsWith(FilterForm.VALUE)) {
      ticked.forEach(member -> part.put("in", tickPrefix(what) + member));
      if (value != null) {
        // The space keeps a value that begins with "=" apart from a "<" before it.
        part.put(
            "where",
            Fields.spelled(what.substring(FilterForm.VALUE.length()))
                + requireNonNullElse(parameters.text("is"), "=")
                + (value.startsWith("=") ? " " : "")
                + value);
      }
    } else if (what.equals("order")) {
      part.putAll("earlier", parameters.all("earlier"));
      part.putAll("later", parameters.all("later"));
    } else if (FilterForm.ABOUT_THE_WAY.containsKey(what)) {
      part.putAll(what, ticked);
    }
    String rest = withoutTicked(back, what);
    if (part.isEmpty() && rest.equals(back)) {
      throw new Mismatch("Choose or enter something to filter by");
    }
    String address = FilterLinks.plus(rest, part);
    if (what.equals("variant") && maps.suited(generation.id()) == View.STEPS) {
      address = Links.with(address, "view", "steps");
    }
    FilterReader.read(generation.model().vocabulary(), Links.multimap(address), Instant.now())
        .whole();
    return address;
  }

  private FilterForm form(
      Generation generation,
      Analysis analysis,
      String back,
      String what,
      @Nullable String problem) {
    List<Offers.Attribute> attributes = analysis.offers().attributes();
    Offers.Attribute attribute =
        attributes.stream()
            .filter(each -> FilterForm.whatOf(each).equals(what))
            .findFirst()
            .orElse(null);
    String find = Strings.nullToEmpty(parameters.text("find"));
    Set<String> ticked = new LinkedHashSet<>(parameters.all("tick"));
    if (parameters.text("opened") == null || !what.equals(parameters.exact("opened"))) {
      ticked.clear();
      find = "";
      Links.multimap(back).get(what.equals("variant") ? "variant" : "in").stream()
          .filter(
              each ->
                  (attribute != null || what.equals("variant"))
                      && each.startsWith(tickPrefix(what)))
          .forEach(each -> ticked.add(each.substring(tickPrefix(what).length())));
    }
    int most = what.equals("order") ? MOST_ACTIVITIES : MOST_CHOICES;
    List<FilterForm.Choice> offered =
        what.equals("variant")
            ? variants(generation, analysis, ticked)
            : choices(offers(analysis, what, attribute, find, most + 1), attribute, ticked);
    List<FilterForm.Choice> choices =
        new ArrayList<>(offered.subList(0, Math.min(most, offered.size())));
    // What is ticked stays in sight while others are searched for.
    choices.forEach(choice -> ticked.remove(choice.value()));
    ticked.forEach(value -> choices.add(0, new FilterForm.Choice(value, value, -1, true)));
    boolean same = what.equals(parameters.exact("opened"));
    return new FilterForm(
        generation.model().process(),
        back,
        attributes,
        what,
        attribute,
        choices,
        offered.size() > most,
        find,
        same ? Strings.nullToEmpty(parameters.text("is")) : "",
        same ? Strings.nullToEmpty(parameters.text("value")) : "",
        problem);
  }

  private static List<Offers.Offer> offers(
      Analysis analysis,
      String what,
      Offers.@Nullable Attribute attribute,
      String find,
      int limit) {
    if (attribute == null) {
      return switch (what) {
        case "has", "lacks", "order" -> analysis.offers().activities(find, limit);
        case "resource" -> analysis.offers().resources(find, limit);
        default -> List.of();
      };
    }
    if (attribute.kind() == Column.Kind.TIME || attribute.kind() == Column.Kind.DURATION) {
      return List.of();
    }
    List<Offers.Offer> values = analysis.offers().values(attribute.name(), find, limit);
    boolean onlyCompared =
        attribute.isAmount()
            && !Fields.isField(attribute.name())
            && find.isEmpty()
            && values.size() > FEW_NUMBERS;
    return onlyCompared ? List.of() : values;
  }

  private static List<FilterForm.Choice> choices(
      List<Offers.Offer> offers, Offers.@Nullable Attribute attribute, Set<String> ticked) {
    Column.Kind kind = attribute == null ? Column.Kind.STRING : attribute.kind();
    return offers.stream()
        .map(
            offer ->
                new FilterForm.Choice(
                    offer.value(),
                    Members.words(offer.value(), kind, ZoneOffset.UTC),
                    offer.instances(),
                    ticked.contains(offer.value())))
        .toList();
  }

  private List<FilterForm.Choice> variants(
      Generation generation, Analysis analysis, Set<String> ticked) {
    return analysis
        .variants(maps.suited(generation.id()), new Paging(MOST_CHOICES + 1, null))
        .items()
        .stream()
        .map(
            variant ->
                new FilterForm.Choice(
                    variant.id(),
                    Ascii.truncate(String.join(" → ", variant.activities()), 400, "…"),
                    variant.instances(),
                    ticked.contains(variant.id())))
        .toList();
  }
}
