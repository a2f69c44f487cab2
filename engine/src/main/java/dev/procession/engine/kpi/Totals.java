package dev.procession.engine.kpi;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values of some measures, from which a KPI's follows. For one thread. */
public final class Totals {
  private final Map<String, Estimate> byMeasure = new HashMap<>(4);

  public Totals put(Measure measure, Estimate value) {
    byMeasure.put(measure.name(), value);
    return this;
  }

  public Totals putAll(Totals others) {
    byMeasure.putAll(others.byMeasure);
    return this;
  }

  /** Adds what some measures have come to earlier. All of them must be sums. */
  void carry(Totals earlier, Set<Measure> measures) {
    for (Measure measure : measures) {
      BigDecimal before = requireNonNull(earlier.of(measure).value());
      put(measure, Estimate.exact(before.add(requireNonNull(of(measure).value()))));
    }
  }

  private Estimate of(Measure measure) {
    Estimate value = byMeasure.get(measure.name());
    return value == null ? Estimate.exact(Sums.NONE.value(measure.function())) : value;
  }

  public Estimate value(Kpi kpi) {
    return value(kpi, new HashMap<>());
  }

  private Estimate value(Kpi kpi, Map<String, Estimate> known) {
    if (kpi.definition() instanceof Measure measure) {
      return of(measure);
    }
    Estimate estimate = known.get(kpi.name());
    if (estimate == null) {
      estimate = derive((Kpi.Derived) kpi.definition(), known);
      known.put(kpi.name(), estimate);
    }
    return estimate;
  }

  private Estimate derive(Kpi.Derived derived, Map<String, Estimate> known) {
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
