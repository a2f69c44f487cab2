package dev.procession.web.instance;

import com.google.common.base.Strings;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.store.Page;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.filter.Periods;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.page.Links;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the list of instances shows. It is not live, since rows would move away under the reader's
 * hand.
 *
 * @param instances null while the facts are being loaded
 * @param exact the instance whose whole ID was searched for, which may lie on any page
 * @param problem why the order that was asked for is not applied
 */
public record InstanceList(
    FilterBar bar,
    InstanceOrder order,
    @Nullable Page<InstanceAnswer> instances,
    boolean first,
    @Nullable InstanceAnswer exact,
    @Nullable String problem) {
  public ValueWording values() {
    return new ValueWording(bar.model());
  }

  /** Those beyond the ones that every list has. */
  public List<Column> columns() {
    return Stream.concat(
            values().named(bar.filter(), order).stream()
                .filter(each -> !(showsAge() && each.name().equals(Vocabulary.AGE.name()))),
            values().columns().stream())
        .toList();
  }

  /**
   * Whether it has the column for the age, which tells more of a running instance than its span.
   */
  public boolean showsAge() {
    return !bar.lacksEnd()
        && !bar.model().declares(Vocabulary.AGE.name())
        && instances != null
        && instances.items().stream().anyMatch(each -> each.ageAt(Instant.now()) != null);
  }

  /** The value of a parameter that the list has a control for, or empty. */
  public String chosen(String parameter) {
    return Strings.nullToEmpty(Periods.text(Links.multimap(bar.address()), parameter));
  }

  /** The labels of the statuses to choose among. Without an end, only a parked one tells apart. */
  public List<String> statuses() {
    return Stream.of("All", "Running", "Completed", "Parked")
        .filter(
            label ->
                !bar.lacksEnd()
                    || List.of("All", "Parked").contains(label)
                    || label.equalsIgnoreCase(chosen("status")))
        .toList();
  }

  /** For a KPI that is computed from others, the lists behind each of those. */
  public List<FilterBar.Chip> parts() {
    return bar.model().kpi(chosen("kpi")).map(Kpi::definition).orElse(null)
            instanceof Kpi.Derived derived
        ? derived.operands().stream()
            .filter(part -> bar.model().kpi(part.name()).isPresent())
            .map(
                part ->
                    new FilterBar.Chip(part.title(), Links.with(bar.address(), "kpi", part.name())))
            .toList()
        : List.of();
  }

  /** The value of {@code aria-sort} for a column. */
  public @Nullable String sortOf(String name) {
    if (!order.column().name().equals(name)) {
      return null;
    }
    return order.descending() ? "descending" : "ascending";
  }

  /** The address of the list sorted by a column: largest first, unless it is so already. */
  public String sortedBy(String name) {
    return Links.with(bar.address(), "sort", "descending".equals(sortOf(name)) ? name : "-" + name);
  }

  /** A file of the same instances, in the same order. */
  public String export(String what) {
    String all = bar.links().to("/api" + Links.dashboard(bar.process()) + "/export/" + what);
    boolean sorted = what.equals("instances") && problem == null && !chosen("sort").isEmpty();
    return Links.with(Links.with(all, "sort", sorted ? chosen("sort") : null), "bom", true);
  }
}
