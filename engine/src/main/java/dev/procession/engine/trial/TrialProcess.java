package dev.procession.engine.trial;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.History;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.instance.SortKey;
import dev.procession.engine.kpi.CellChanges;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.KpiStanding;
import dev.procession.engine.kpi.MemoryCells;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.Order;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One process in a {@link Trial}. */
public final class TrialProcess {
  private final Model model;
  private final Map<String, List<LoggedEvent>> logs = new LinkedHashMap<>();
  private final List<Instance> instances = new ArrayList<>();

  private Map<String, List<String>> unlinked = Map.of();

  public TrialProcess(Model model) {
    this.model = model;
  }

  public void add(String instance, LoggedEvent event) {
    logs.computeIfAbsent(instance, unused -> new ArrayList<>()).add(event);
  }

  /** The instances that have events of their own. */
  Set<String> ids() {
    return logs.keySet();
  }

  /** An instance's own events. */
  List<LoggedEvent> timeline(String id) {
    return new History(logs.getOrDefault(id, List.of()), List.of()).timeline(Order.ARRIVAL);
  }

  /** Takes all the processes of the trial, by name. */
  List<TrialInstance> start(Map<String, TrialProcess> processes) {
    List<TrialInstance> started = new ArrayList<>();
    timelines(processes)
        .forEach(
            (id, timeline) -> {
              Instance instance = Instance.begin(model, id);
              instances.add(instance);
              started.add(new TrialInstance(instance, new ArrayDeque<>(timeline)));
            });
    return started;
  }

  /**
   * Each instance's events with those that it takes through links, in the model's order.
   *
   * @param processes all of the trial, by name
   */
  public Map<String, List<LoggedEvent>> timelines(Map<String, TrialProcess> processes) {
    TrialLinks links = new TrialLinks(this, processes);
    unlinked = links.unlinked();
    return Maps.toMap(
        Sets.union(ids(), links.instances()),
        id ->
            Stream.concat(timeline(id).stream(), links.eventsOf(id).stream())
                .sorted(SortKey.eventOrder(model.order()))
                .toList());
  }

  /** For each link, the other process's instances that reach none of this one's. */
  public Map<String, List<String>> unlinked() {
    return unlinked;
  }

  public Model model() {
    return model;
  }

  /** In the order in which the file first names them. */
  public List<Instance> instances() {
    return instances.stream()
        .filter(each -> each.values().started() != null || each.fault() != null)
        .toList();
  }

  /** Each KPI over its own period, at the given time. */
  public List<KpiStanding> kpis(Instant now) {
    CellChanges changes = new CellChanges(model.zone());
    for (Instance instance : instances) {
      // No share is taken out again, so any position serves.
      instance.values().shares().forEach(share -> changes.add(share, 0, 1));
      instance.newSteps().shares().forEach(share -> changes.add(share, 0, 1));
    }
    MemoryCells cells = new MemoryCells();
    changes.applyTo(cells);
    KpiReader reader = new KpiReader(cells, model.zone(), now);
    return model.kpis().stream().map(kpi -> KpiStanding.of(reader, kpi)).toList();
  }
}
