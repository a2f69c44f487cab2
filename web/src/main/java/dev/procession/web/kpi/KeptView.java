package dev.procession.web.kpi;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.Filter;
import dev.procession.engine.model.filter.FilterReader;
import dev.procession.engine.model.filter.Periods;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.http.Json;
import dev.procession.web.page.Links;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view of Explore that is kept as a KPI, or is about to be, with the words for it. */
public record KeptView(Model model, Exploration view, Period period) {
  /** In the address of Explore, names the KPI whose view is being changed. */
  public static final String CHANGING = "changing";

  /** The function under which Explore shows how a value is spread. */
  public static final String HISTOGRAM = "histogram";

  private static final int LONGEST_TITLE = 120;

  /** From the address that {@link #editor} gives. */
  static KeptView of(Model model, String query, ListMultimap<String, String> parameters) {
    return new KeptView(
        model,
        Exploration.read(query),
        requireNonNullElse(Periods.read(parameters, model.zone()), Period.ALL));
  }

  /**
   * From a stored edit.
   *
   * @param kpi null where the edit is not in force
   */
  static KeptView of(Model model, JsonNode edit, @Nullable Kpi kpi) {
    String query = edit.path("explore").asText();
    if (kpi != null) {
      return new KeptView(model, Exploration.read(query), kpi.period());
    }
    ListMultimap<String, String> period = LinkedListMultimap.create();
    period.put("period", edit.path("period").asText(""));
    edit.path("period")
        .properties()
        .forEach(each -> period.put(each.getKey(), each.getValue().asText()));
    try {
      return of(model, query, period);
    } catch (Mismatch inAnotherZone) {
      return new KeptView(model, Exploration.read(query), Period.ALL);
    }
  }

  public boolean isHistogram() {
    return view.function().equals(HISTOGRAM);
  }

  /** What the KPI is made of. A histogram is no single number, so its median stands for it. */
  public Exploration kept() {
    return isHistogram()
        ? new Exploration(view.measure(), "median", List.of(), view.filter())
        : view;
  }

  /** The title of its measure, or as much as can be said of one that the model has dropped. */
  public String measure() {
    try {
      return kept().measured(model.vocabulary()).title();
    } catch (Mismatch dropped) {
      return Fields.label(requireNonNullElse(Exploration.valueOf(view.measure()), view.measure()));
    }
  }

  /** Such as "priority and region", or empty. */
  public String dimensions() {
    return kept().by().stream().map(Fields::words).collect(joining(" and "));
  }

  /** The parts of its filter. */
  public List<String> conditions() {
    FilterReader.Result read = FilterReader.read(model.vocabulary(), view.filter(), Instant.now());
    return Stream.concat(
            read.filter().parts().stream().map(Filter.Part::words),
            read.unreadable().stream().map(part -> "A condition that no longer fits"))
        .toList();
  }

  /** Such as "Median span · Region is North". */
  public String words() {
    return Stream.concat(Stream.of(measure()), conditions().stream()).collect(joining(" · "));
  }

  public String suggestedTitle() {
    return Ascii.truncate(words(), LONGEST_TITLE, "…");
  }

  /** Its period as the editor's form holds it. */
  public String periodKey() {
    Map<String, String> spelled = Periods.spelled(period, model.zone());
    return spelled.getOrDefault("period", Json.write(spelled));
  }

  /** The address of the view. With the name of a KPI, Explore offers to save changes into that. */
  public String address(@Nullable String changing) {
    return Links.with(
        inPeriod(Links.explore(model.process()) + "?" + view.query()), CHANGING, changing);
  }

  /** The address of the editor, to keep the view as a new KPI or as the one that is named. */
  public String editor(@Nullable String kpi) {
    return inPeriod(
        Links.with(Links.with(Links.editor(model.process()), "kpi", kpi), "explore", view.query()));
  }

  private String inPeriod(String address) {
    return FilterLinks.plus(
        address, ImmutableListMultimap.copyOf(Periods.spelled(period, model.zone()).entrySet()));
  }
}
