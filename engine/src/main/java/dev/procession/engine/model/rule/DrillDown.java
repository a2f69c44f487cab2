package dev.procession.engine.model.rule;

import com.google.common.collect.Sets;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.StandardKpis;
import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.model.filter.Exploration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The list that best shows what is behind a KPI's value.
 *
 * @param kpi whose instances it has. For a share, that is the KPI above the line.
 * @param sort its order as a list takes it, such as the largest value first; null for the usual one
 */
public record DrillDown(String kpi, @Nullable String sort) {
  /** An expression is no value of the instance, so it is sorted by the name of its share. */
  static DrillDown of(Measure measure, String expression, Set<String> values) {
    String name = values.contains(expression.strip()) ? expression.strip() : "@" + measure.name();
    return new DrillDown(
        measure.name(), measure.function() == Measure.Function.MIN ? name : "-" + name);
  }

  /** For a KPI that no model defines: a standard one, a function of a value, or a share of yes. */
  static DrillDown ofUndefined(Kpi kpi) {
    if (kpi.definition() instanceof Kpi.Derived share) {
      return new DrillDown(share.operands().get(0).name(), null);
    }
    Measure measure = (Measure) kpi.definition();
    String of = measure.adHoc() == null ? null : measure.adHoc().of();
    if (of == null) {
      return new DrillDown(
          kpi.name(), measure.equals(StandardKpis.DURATION.definition()) ? "-span" : null);
    }
    return new DrillDown(kpi.name(), measure.function() == Measure.Function.MIN ? of : "-" + of);
  }

  /** The same list for a KPI that narrows the one whose list this is. */
  DrillDown narrowed(String whole, String name) {
    return new DrillDown(kpi.equals(whole) ? name : Exploration.partName(name, kpi), sort);
  }

  /** The names in a formula that are not below the line of a division. */
  static Set<String> aboveTheLine(Expr node, Set<String> names) {
    if (node instanceof Expr.Name name) {
      return Sets.intersection(Set.of(name.name()), names);
    } else if (node instanceof Expr.Infix infix) {
      Set<String> left = aboveTheLine(infix.left(), names);
      return infix.operator().equals("/")
          ? left
          : Sets.union(left, aboveTheLine(infix.right(), names));
    }
    return node instanceof Expr.Literal ? Set.of() : names;
  }
}
