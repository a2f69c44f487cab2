package dev.procession.engine.kpi;

import dev.procession.engine.kpi.Kpi.Derived;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sum of some cells, for the measures that one KPI needs. For one thread. */
final class Totals {
  private final Cell sum = new Cell();

  static boolean holdsAny(Cell cell, Set<Measure> measures) {
    return measures.stream().anyMatch(measure -> cell.find(measure.name()) != null);
  }

  void add(Cell cell, Set<Measure> measures) {
    for (Measure measure : measures) {
      Aggregate part = cell.find(measure.name());
      if (part != null) {
        of(measure).unite(part);
      }
    }
  }

  void add(Totals other, Set<Measure> measures) {
    add(other.sum, measures);
  }

  Aggregate of(Measure measure) {
    return sum.of(measure.name(), measure.function());
  }

  Estimate value(Kpi kpi) {
    return value(kpi, new HashMap<>());
  }

  private Estimate value(Kpi kpi, Map<String, Estimate> known) {
    Estimate estimate = known.get(kpi.name());
    if (estimate == null) {
      estimate =
          kpi.definition() instanceof Measure measure
              ? of(measure).value(measure)
              : derive((Derived) kpi.definition(), known);
      known.put(kpi.name(), estimate);
    }
    return estimate;
  }

  private Estimate derive(Derived derived, Map<String, Estimate> known) {
    List<@Nullable BigDecimal> operands = new ArrayList<>();
    boolean approximate = false;
    for (Kpi operand : derived.operands()) {
      Estimate estimate = value(operand, known);
      operands.add(estimate.value());
      approximate |= estimate.approximate();
    }
    BigDecimal value = Aggregate.plain(derived.formula().apply(operands));
    return new Estimate(value, approximate && value != null);
  }
}
