package dev.procession.web.instance;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import dev.procession.ejb.analysis.Selection;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.instance.Figure;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Condition;
import dev.procession.engine.wording.Wording;
import dev.procession.web.http.Parameters;
import dev.procession.web.http.Refusal;
import dev.procession.web.http.ShownGenerations;
import dev.procession.web.kpi.PeriodChoice;
import dev.procession.web.page.Links;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads which instances a request asks for, alike for the API, the pages and exports. */
final class Selections {
  private static final int MOST_CONDITIONS = 20;

  private static final List<String> OF_KPI = List.of("period", "from", "to", "through", "by");

  /** The parameters that name a count on the map. An edge also has {@code next}. */
  private static final ImmutableMap<String, MapKind> ON_MAP =
      ImmutableMap.of(
          "activity", MapKind.ACTIVITY,
          "first", MapKind.START,
          "last", MapKind.END,
          "standing", MapKind.AT,
          "variant", MapKind.VARIANT);

  private Selections() {}

  static Selection read(Model model, Parameters parameters) {
    List<String> conditions = parameters.all("where");
    checkCount(conditions.size());
    return new Selection(
        parameters.text("search"),
        status(parameters),
        conditions.stream().map(text -> condition(model, text)).toList(),
        figure(model, parameters));
  }

  /** Without the needed parameter, the named ones would silently filter nothing. */
  private static void refuseWithout(Parameters parameters, String needed, List<String> names) {
    for (String name : names) {
      if (parameters.exact(name) != null && parameters.exact(needed) == null) {
        throw Refusal.badRequest(
            "Expected '%s' only together with '%s', but found it alone".formatted(name, needed));
      }
    }
  }

  /** An address with only the parameters that make a selection and its order. */
  static String onlySelecting(String address) {
    List<String> names =
        new ArrayList<>(
            List.of("search", "status", "where", "sort", "kpi", "member", "next", "view"));
    names.addAll(OF_KPI);
    names.addAll(ON_MAP.keySet());
    return Links.only(address, names);
  }

  static void checkCount(int conditions) {
    if (conditions > MOST_CONDITIONS) {
      throw Refusal.badRequest("The request is over the limit of 20 conditions");
    }
  }

  static Condition condition(Model model, String text) {
    try {
      return Condition.read(text, model.filterable(), model.zone());
    } catch (Mismatch e) {
      throw Refusal.badRequest(e.reason());
    }
  }

  static @Nullable String status(Parameters parameters) {
    return parameters.oneOf("status", Selection.STATUSES);
  }

  static Selection.Sort sort(Model model, Parameters parameters) {
    String name = parameters.text("sort");
    if (name == null) {
      return Selection.Sort.LATEST_FIRST;
    }
    try {
      return new Selection.Sort(
          Condition.column(name.replaceFirst("^-", ""), model.filterable()), name.startsWith("-"));
    } catch (Mismatch e) {
      throw Refusal.badRequest("Sort: " + e.reason());
    }
  }

  static String withoutFigure(String address) {
    String rest =
        Links.without(PeriodChoice.without(address), "kpi", "by", "member", "next", "view");
    return Links.without(rest, ON_MAP.keySet().toArray(String[]::new));
  }

  static @Nullable Figure figure(Model model, Parameters parameters) {
    refuseWithout(parameters, "kpi", OF_KPI);
    refuseWithout(parameters, "by", List.of("member"));
    refuseWithout(parameters, "activity", List.of("next"));
    List<Figure> figures = new ArrayList<>();
    String kpi = parameters.text("kpi");
    if (kpi != null) {
      figures.add(ofKpi(model, ShownGenerations.kpi(model, kpi), parameters));
    }
    View view = requireNonNullElse(parameters.oneOf("view", View.class), View.EVENTS);
    String next = parameters.exact("next");
    ON_MAP.forEach(
        (parameter, kind) -> {
          String name = parameters.exact(parameter);
          if (name != null) {
            figures.add(
                kind == MapKind.ACTIVITY && next != null
                    ? new Figure.OnMap(view, MapKind.EDGE, name, next)
                    : new Figure.OnMap(view, kind, name, ""));
          }
        });
    if (figures.size() > 1) {
      throw Refusal.badRequest(
          "Expected at most one of kpi, " + String.join(", ", ON_MAP.keySet()));
    }
    return figures.isEmpty() ? null : figures.get(0);
  }

  private static Figure ofKpi(Model model, Kpi kpi, Parameters parameters) {
    String by = parameters.text("by");
    if (by != null && !kpi.definition().dimensions().contains(by)) {
      throw Refusal.badRequest(
          "Expected a dimension of " + kpi.name() + ", but found '" + by + "'");
    }
    Period period = PeriodChoice.of(parameters, model.zone()).periodOf(kpi);
    return new Figure.OfKpi(
        kpi,
        period.interval(Instant.now(), model.zone()),
        by,
        requireNonNullElse(parameters.exact("member"), Share.NONE));
  }

  /** Which instances are behind a figure, in words. */
  static String words(Figure figure, ZoneId zone) {
    if (figure instanceof Figure.OfKpi kpi) {
      String dimension = kpi.dimension();
      return kpi.kpi().title()
          + " · "
          + PeriodChoice.words(new Period.Fixed(kpi.interval()), zone)
          + (dimension == null ? "" : " · " + Wording.label(dimension) + ": " + kpi.member());
    }
    Figure.OnMap map = (Figure.OnMap) figure;
    return switch (map.kind()) {
      case ACTIVITY -> "Did " + map.name();
      case EDGE -> "Went from " + map.name() + " to " + map.target();
      case START -> "Began with " + map.name();
      case END -> "Last did " + map.name();
      case AT -> "Now at " + map.name();
      case VARIANT -> "One variant";
    };
  }
}
