package dev.procession.engine.kpi;

import dev.procession.engine.field.TimeBasis;
import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key performance indicator of a compiled model.
 *
 * @param unit for a duration, the unit of time that pages show it in, or null for any that suits
 * @param isDuration whether its value is a number of seconds
 */
public record Kpi(
    String name,
    String title,
    Definition definition,
    Period period,
    @Nullable String unit,
    boolean isDuration,
    TimeBasis basis,
    Goal goal) {

  /** The measures that it is, or is computed from. */
  public Set<Measure> measures() {
    Set<Measure> measures = new LinkedHashSet<>();
    if (definition instanceof Derived derived) {
      derived.operands().forEach(operand -> measures.addAll(operand.measures()));
    } else {
      measures.add((Measure) definition);
    }
    return measures;
  }

  /** Itself, and all that it is computed from. */
  public Stream<Kpi> withParts() {
    return definition instanceof Derived derived
        ? Stream.concat(Stream.of(this), derived.operands().stream().flatMap(Kpi::withParts))
        : Stream.of(this);
  }

  /** Whether cells hold all that it needs. Otherwise it is read from the facts. */
  public boolean hasCells() {
    return measures().stream().allMatch(measure -> measure.adHoc() == null);
  }

  /** Whether its values in the parts of a period add up to that of the whole. */
  public boolean isAdditive() {
    if (definition instanceof Derived derived) {
      return derived.operands().stream().allMatch(Kpi::isAdditive) && derived.linear();
    }
    Measure.Function function = ((Measure) definition).function();
    return function == Measure.Function.COUNT || function == Measure.Function.SUM;
  }

  /**
   * The same KPI over another period. A count or a sum keeps its goal only for a period like its
   * own, as a monthly one does for any calendar month.
   */
  public Kpi over(Period other) {
    boolean judged =
        !isAdditive() || other.equals(period) || (goal.per() != null && goal.per().includes(other));
    return new Kpi(
        name, title, definition, other, unit, isDuration, basis, judged ? goal : Goal.NONE);
  }

  /** Where a KPI's value comes from. */
  public sealed interface Definition permits Measure, Derived {
    List<String> dimensions();
  }

  /**
   * A KPI computed from others.
   *
   * @param dimensions those that all operands have
   * @param linear whether it only scales, adds and subtracts them, as {@code 0.2 * a - b} does
   * @param formula from the operands' values, in their order, to this KPI's; null is absent
   */
  public record Derived(
      List<Kpi> operands,
      List<String> dimensions,
      boolean linear,
      Function<List<@Nullable BigDecimal>, @Nullable BigDecimal> formula)
      implements Definition {}
}
