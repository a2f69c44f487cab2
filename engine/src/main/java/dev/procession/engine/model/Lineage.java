package dev.procession.engine.model;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.procession.engine.kpi.AdHoc;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.yaml.Yaml;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a model's values and KPIs are made from. A value goes by its name, a field of events by its
 * name in filters. Immutable.
 *
 * <p>With {@code total: {set: {Added: event.price}}} and {@code large: {is: total >= 1000}}, the
 * sources of {@code large} are itself, {@code total} and {@code data.price}.
 */
public final class Lineage {
  /** A text in quotes, which is skipped, or a name with what stands before its dot. */
  private static final Pattern WORD =
      Pattern.compile(
          "\"(?:[^\"\\\\]|\\\\.)*+\"|(event\\.|data\\.)?#?([\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*+)");

  private static final Pattern WAIT = Pattern.compile("\\bwait\\s*\\(");

  private static final Set<String> BUILT_IN =
      Set.of("span", "duration", "events", "completed", "ended", "conforms");
  private static final Set<String> NOT_READ =
      Set.of(
          "title", "by", "unit", "period", "target", "better", "ranges", "alert", "over", "explore",
          "hidden");

  private final Set<String> values = new HashSet<>(BUILT_IN);
  private final SetMultimap<String, String> fields = HashMultimap.create();
  private final SetMultimap<String, String> reads = HashMultimap.create();
  private final SetMultimap<String, String> kpiReads = HashMultimap.create();
  private final SetMultimap<String, String> activities = HashMultimap.create();
  private final Set<String> clocks = new HashSet<>(Set.of("span"));
  private final Yaml events;

  /** Takes a model whose rules have been compiled, so that all in it is well formed. */
  Lineage(Yaml model) {
    events = model.get("events");
    declare(model.get("fields"));
    entries(events).values().forEach(event -> declare(event.get("fields")));
    for (String section : List.of("metrics", "counters", "stopwatches", "triggers")) {
      values.addAll(entries(model.get(section)).keySet());
    }
    reads.put("duration", "span");
    if (!values.contains("deviations")) {
      reads.put("deviations", "conforms");
    }
    clocks.addAll(entries(model.get("stopwatches")).keySet());
    activities.putAll("status", types(model.get("end")));
    activities.putAll("status", types(model.get("reopen")));
    entries(model.get("metrics")).forEach(this::addMetric);
    entries(model.get("counters"))
        .forEach((name, counter) -> activities.putAll(name, types(counter.get("add"))));
    entries(model.get("triggers"))
        .forEach(
            (name, trigger) -> {
              reads.putAll(name, names(trigger.get("when")));
              reads.putAll(name, names(trigger.get("if")));
              if (trigger.has("when") && WAIT.matcher(text(trigger.get("when"))).find()) {
                clocks.add(name);
              }
            });
    entries(model.get("kpis"))
        .forEach((name, kpi) -> kpiReads.putAll(name, names(kpi.without(NOT_READ))));
    kpiReads.put(StandardKpis.BACKLOG.name(), "completed");
  }

  private static Map<String, Yaml> entries(Yaml mapping) {
    Map<String, Yaml> entries = new LinkedHashMap<>();
    mapping.entries("a mapping").forEach(each -> entries.put(text(each.key()), each.value()));
    return entries;
  }

  private static String text(Yaml value) {
    return value.scalar("text");
  }

  private void declare(Yaml declared) {
    entries(declared)
        .forEach(
            (name, field) ->
                fields.put(
                    name, Fields.PREFIX + (field.has("from") ? text(field.get("from")) : name)));
  }

  private void addMetric(String name, Yaml metric) {
    reads.putAll(name, names(metric.get("is")));
    reads.putAll(name, names(metric.get("cases")));
    for (Yaml.Entry setter : metric.get("set").entries("a mapping")) {
      Set<String> read = names(setter.value());
      read.remove(name);
      reads.putAll(name, read);
      if (read.isEmpty()) {
        activities.putAll(name, types(setter.key()));
      }
    }
  }

  /** The types of the events that a list names. */
  private List<String> types(Yaml list) {
    return list.items().stream()
        .filter(name -> events.has(text(name)))
        .flatMap(
            name -> {
              Yaml event = events.get(text(name));
              return (event.has("type") ? event.get("type") : name).items().stream();
            })
        .map(Lineage::text)
        .toList();
  }

  /** The values and fields that are named in an expression, or in any within a list or mapping. */
  private Set<String> names(Yaml source) {
    Set<String> names = new HashSet<>();
    if (source.isMapping()) {
      entries(source).values().forEach(each -> names.addAll(names(each)));
    } else if (source.isList()) {
      source.items().forEach(each -> names.addAll(names(each)));
    } else if (!source.isNothing()) {
      for (Matcher word = WORD.matcher(text(source)); word.find(); ) {
        String name = word.group(2);
        if (Fields.PREFIX.equals(word.group(1))) {
          names.add(Fields.PREFIX + name);
        } else if (name != null) {
          boolean isValue = word.group(1) == null && values.contains(name);
          names.addAll(isValue ? Set.of(name) : fields.get(name));
        }
      }
    }
    return names;
  }

  /**
   * The values and fields that decide whether an instance has a share in a measure, besides those
   * of its own filters.
   */
  public Set<String> readBy(Measure measure) {
    AdHoc adHoc = measure.adHoc();
    if (adHoc == null) {
      return Set.copyOf(kpiReads.get(measure.name()));
    } else if (adHoc.shares() != null) {
      return readBy(adHoc.shares());
    }
    return adHoc.of() == null ? Set.of() : Set.of(adHoc.of());
  }

  /** A value or a field, and all that it is computed from. */
  public Set<String> sources(String name) {
    Set<String> found = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(name));
    while (!open.isEmpty()) {
      String next = open.pop();
      if (found.add(next)) {
        open.addAll(reads.get(next));
      }
    }
    return found;
  }

  /** The activities whose mere occurrence a value records, as a counter or a flag does. */
  public Set<String> activities(String name) {
    return Set.copyOf(activities.get(name));
  }

  /** Whether a value comes of time passing, as a stopwatch or a missed deadline does. */
  public boolean comesOfTime(String name) {
    return !Collections.disjoint(sources(name), clocks);
  }

  /** Whether two values or fields are made from something in common, or one from the other. */
  public boolean areRelated(String one, String other) {
    return !Collections.disjoint(sources(one), sources(other));
  }
}
