package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.SetMultimap;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.kpi.CellChanges;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.MemoryCells;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.rule.InstanceValues;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One KPI's cells for some instances in memory, and those of its first dimension. For one thread.
 */
final class SampleCells implements Breakdowns {
  private final Model model;
  private final Kpi kpi;
  private final Instant now;
  private final CellChanges total;
  private final Map<String, CellChanges> byMember = new HashMap<>();
  private final SetMultimap<String, String> instances = HashMultimap.create();

  SampleCells(Model model, Kpi kpi, Instant now) {
    this.model = model;
    this.kpi = kpi;
    this.now = now;
    total = new CellChanges(model.zone());
  }

  void add(Instance instance) {
    Set<Measure> measures = kpi.measures();
    Interval interval = kpi.period().interval(now, model.zone());
    for (Share share : Iterables.concat(instance.values().shares(), instance.newSteps().shares())) {
      if (measures.contains(share.measure())) {
        // No share is taken out again, so any position serves.
        total.add(share, 0, 1);
        if (!kpi.definition().dimensions().isEmpty()) {
          String member = member(instance, share, kpi.definition().dimensions().get(0));
          byMember
              .computeIfAbsent(member, unused -> new CellChanges(model.zone()))
              .add(share, 0, 1);
          if (interval.contains(share.at())
              || share.measure().function() == Measure.Function.OPEN) {
            instances.put(member, instance.id());
          }
        }
      }
    }
  }

  private static String member(Instance instance, Share share, String dimension) {
    if (!share.members().isEmpty()) {
      return share.members().get(share.measure().dimensions().indexOf(dimension));
    }
    InstanceValues values = instance.values();
    return Share.member(
        switch (dimension) {
          case "instance" -> instance.id();
          case "started" -> values.started();
          case "ended" -> values.ended();
          case "completed" -> values.ended() != null;
          default ->
              values.values().containsKey(dimension)
                  ? values.values().get(dimension)
                  : values.conforms();
        });
  }

  /** For one use. */
  KpiReader reader() {
    return reader(total);
  }

  private KpiReader reader(CellChanges changes) {
    MemoryCells cells = new MemoryCells();
    changes.applyTo(cells);
    return new KpiReader(cells, model.zone(), now);
  }

  /** For one use, by the KPI's first dimension. */
  @Override
  public List<Group> groups(Kpi wanted, Interval interval, List<String> by) {
    return instances.keySet().stream()
        .map(
            member ->
                new Group(
                    List.of(member),
                    reader(requireNonNull(byMember.get(member))).value(wanted, interval).value(),
                    instances.get(member).size()))
        .sorted(Group.LARGEST_FIRST)
        .toList();
  }
}
