package dev.procession.engine.model;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;

/**
 * KPIs that were added or changed outside the model's file. An edit has the keys of a KPI, or
 * {@code explore} in the place of a function. Where the file has a KPI of its name, only its goal
 * and {@code hidden} are taken from it. Immutable.
 *
 * @param json an object of edits by name
 */
public record KpiEdits(String json) {
  public static final KpiEdits NONE = new KpiEdits("{}");

  private static final List<String> GOAL = List.of("target", "better", "ranges", "alert");
  private static final String HIDDEN = "hidden";
  private static final List<String> WORDING = List.of("title", "unit", "period", HIDDEN);
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** The edits by name, in the order in which they were first made. */
  public Map<String, JsonNode> byName() {
    Map<String, JsonNode> edits = new LinkedHashMap<>();
    tree().properties().forEach(edit -> edits.put(edit.getKey(), edit.getValue()));
    return edits;
  }

  public KpiEdits with(String name, JsonNode edit) {
    return new KpiEdits(tree().set(name, edit).toString());
  }

  public KpiEdits without(String name) {
    return new KpiEdits(tree().without(name).toString());
  }

  /** The edits that fit a model, so without any that names a value which the model has dropped. */
  public KpiEdits fitting(String yaml) {
    if (fit(yaml)) {
      return this;
    }
    // A formula may be older than a KPI that it uses, and then fits only on a later pass.
    KpiEdits fitting = NONE;
    Map<String, JsonNode> left = byName();
    for (int before = -1; before != left.size(); ) {
      before = left.size();
      for (Map.Entry<String, JsonNode> edit : new LinkedHashMap<>(left).entrySet()) {
        KpiEdits more = fitting.with(edit.getKey(), edit.getValue());
        if (more.fit(yaml)) {
          fitting = more;
          left.remove(edit.getKey());
        }
      }
    }
    return new KpiEdits(tree().without(left.keySet()).toString());
  }

  private boolean fit(String yaml) {
    try {
      Model.parse("", yaml, this);
      return true;
    } catch (ModelException unfit) {
      return false;
    }
  }

  /** Whether a model stores the same aggregates under these edits as under others. */
  public boolean hasSameAggregatesAs(KpiEdits others, Model model) {
    return aggregated(model).equals(others.aggregated(model));
  }

  private Map<String, JsonNode> aggregated(Model model) {
    Map<String, JsonNode> edits = byName();
    edits.keySet().removeIf(name -> model.declaresKpi(name) || StandardKpis.has(name));
    edits.values().removeIf(edit -> edit.has("is") || edit.has("explore"));
    edits.values().forEach(edit -> ((ObjectNode) edit).remove(GOAL).remove(WORDING));
    return edits;
  }

  /** The names of those that replace a goal. One that only hides or shows a KPI does not. */
  Set<String> withGoals() {
    return Maps.filterValues(byName(), edit -> edit.size() != 1 || !edit.has(HIDDEN)).keySet();
  }

  /** The edits of standard KPIs, by name. */
  Yaml ofStandardKpis() {
    return section()
        .value()
        .without(Sets.filter(byName().keySet(), name -> !StandardKpis.has(name)));
  }

  private Yaml.Entry section() {
    return Yaml.parse("kpis: " + json).entries("edits").iterator().next();
  }

  /** The model with all edits but those of standard KPIs. */
  Yaml applyTo(Yaml model) {
    Yaml.Entry section = section();
    Set<String> withGoals = withGoals();
    Yaml kpis = model.get("kpis");
    // A mistake in the file's own section is not to be covered up.
    kpis.entries("a mapping from names to KPIs");
    for (Yaml.Entry edit : section.value().entries("a mapping from names to KPIs")) {
      String name = edit.key().text("a name");
      if (kpis.has(name)) {
        Yaml declared = kpis.get(name).without(withGoals.contains(name) ? GOAL : List.of());
        kpis = kpis.with(edit.key(), adjusted(declared, edit));
      } else if (!StandardKpis.has(name)) {
        kpis = kpis.with(edit.key(), edit.value());
      }
    }
    return model.with(section.key(), kpis);
  }

  private static Yaml adjusted(Yaml declared, Yaml.Entry edit) {
    Yaml kpi = declared;
    for (Yaml.Entry entry : edit.value().entries("a mapping")) {
      if (adjusts(entry.key().text("a key"))) {
        kpi = kpi.with(entry.key(), entry.value());
      }
    }
    return kpi;
  }

  /** The keys of an edit that make its goal. */
  public static ObjectNode goalOf(JsonNode edit) {
    return edit.<ObjectNode>deepCopy().retain(GOAL);
  }

  /** Whether an edit sets only what it may for a KPI of the model's file. */
  public static boolean onlyAdjusts(JsonNode edit) {
    return edit.propertyStream().allMatch(property -> adjusts(property.getKey()));
  }

  private static boolean adjusts(String key) {
    return GOAL.contains(key) || key.equals(HIDDEN);
  }

  private ObjectNode tree() {
    return (ObjectNode) Uncheck.get(() -> JSON.readTree(json));
  }
}
