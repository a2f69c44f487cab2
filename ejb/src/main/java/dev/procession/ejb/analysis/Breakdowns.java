package dev.procession.ejb.analysis;

import static java.util.Comparator.nullsLast;
import static java.util.Comparator.reverseOrder;

import com.google.common.collect.Comparators;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Kpi;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the values of KPIs by their dimensions come from. */
public interface Breakdowns {
  Breakdowns NONE = (kpi, interval, by) -> List.of();

  /**
   * A KPI's value for one member of each of some dimensions.
   *
   * @param instances how many are behind it
   */
  record Group(List<String> members, @Nullable BigDecimal value, long instances) {
    static final Comparator<Group> LARGEST_FIRST =
        Comparator.<Group, BigDecimal>comparing(Group::value, nullsLast(reverseOrder()))
            .thenComparing(Group::instances, reverseOrder())
            .thenComparing(
                Group::members, Comparators.lexicographical(Comparator.<String>naturalOrder()));
  }

  /** The KPI by some dimensions, the largest value first. With none, it is one group. */
  List<Group> groups(Kpi kpi, Interval interval, List<String> by);
}
