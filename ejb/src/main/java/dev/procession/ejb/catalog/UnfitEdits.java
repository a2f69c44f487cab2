package dev.procession.ejb.catalog;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.engine.model.KpiEdits;
import java.util.List;
import java.util.Map;

/** Edited KPIs that are kept and not in force, since they do not fit a model. */
public record UnfitEdits(Map<String, JsonNode> byName) {
  public static final UnfitEdits NONE = new UnfitEdits(Map.of());

  /** Those of some edits that are not among the fitting ones. */
  public static UnfitEdits among(KpiEdits edits, KpiEdits fitting) {
    Map<String, JsonNode> rest = edits.byName();
    rest.keySet().removeAll(fitting.byName().keySet());
    return new UnfitEdits(rest);
  }

  public List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** Each by the title that pages show and the name that formulas use: 'Late orders' (late). */
  public String words() {
    return byName.entrySet().stream()
        .map(edit -> words(edit.getKey(), edit.getValue().path("title").asText(edit.getKey())))
        .collect(joining(", "));
  }

  private static String words(String name, String title) {
    return title.equals(name) ? "'" + name + "'" : "'" + title + "' (" + name + ")";
  }
}
