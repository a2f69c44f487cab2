package dev.procession.web.view;

import dev.procession.ejb.delivery.view.ViewContent;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.instance.FirstInstances;
import dev.procession.web.page.Links;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Refuses what a view could not show. What a stored view has already is not asked about again, so
 * that a view stays open to change after a model has dropped a part of it.
 *
 * @param stored null for a new view
 */
record ViewCheck(Model model, @Nullable ViewContent stored) {
  /** Gives a view's filter and period as they are stored. */
  String query(String text) {
    if (stored != null && stored.query().equals(text)) {
      return text;
    }
    return apartFromKpi(checked(text, ViewQuery.OF_VIEW));
  }

  ViewPart part(String spelled) {
    ViewPart part = ViewPart.of(spelled);
    if (stored != null && stored.parts().contains(part)) {
      return part;
    }
    if (part.kind() == ViewPart.Kind.TILE) {
      if (model.kpi(part.text()).isEmpty()) {
        throw Mismatch.of("a KPI of this process", part.text());
      }
      return part;
    }
    ViewQuery query = checked(part.text(), ViewQuery.parametersOf(part.kind()));
    if (part.kind() == ViewPart.Kind.LIST) {
      FirstInstances.order(model, query.first("sort"));
      return new ViewPart(part.kind(), query.text());
    }
    if (query.first("measure").isEmpty()) {
      throw Mismatch.of("a table's measure, as in table:measure=of:span&function=median", spelled);
    }
    query.explored(model).kept().measured(model.vocabulary());
    String choices = Links.only(query.suffix(), List.of("measure", "function", "by", "sort"));
    return new ViewPart(
        part.kind(), ViewQuery.of(choices.substring(1) + "&" + apartFromKpi(query)).text());
  }

  private ViewQuery checked(String text, List<String> known) {
    ViewQuery query = ViewQuery.of(text);
    for (Map.Entry<String, String> parameter : query.parameters()) {
      if (!known.contains(parameter.getKey())) {
        throw Mismatch.of("only the parameters " + String.join(", ", known), parameter.getKey());
      }
    }
    List<String> problems = ViewWords.problems(FilterBar.of(model, query.suffix()));
    if (!problems.isEmpty()) {
      throw new Mismatch(problems.get(0));
    }
    return query;
  }

  /** The filter and the period, where a KPI in the filter has taken its own period along. */
  private String apartFromKpi(ViewQuery query) {
    return new FilterLinks(query.suffix()).tab(model, "").replaceFirst("^[?]", "");
  }
}
