package dev.procession.web.instance;

import dev.procession.ejb.analysis.Selection;
import dev.procession.ejb.store.Page;
import dev.procession.engine.instance.Figure;
import dev.procession.engine.kpi.Kpi;
import dev.procession.web.page.Links;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the list of instances shows. It is not live, since rows would move away under the reader's
 * hand.
 *
 * @param address the address of its first page
 * @param exact the instance whose whole ID was searched for, which may lie on any page
 * @param problems why parts of the address are left out
 * @param refused the condition that was just entered, if it has not been added
 */
public record InstanceList(
    ValueWording values,
    String address,
    Selection selection,
    Selection.Sort sort,
    Page<InstanceAnswer> instances,
    boolean first,
    @Nullable InstanceAnswer exact,
    List<String> problems,
    @Nullable ConditionForm refused) {
  /** Words with a link. */
  public record Chip(String text, String link) {}

  /** The three fields of a new condition. */
  public record ConditionForm(String column, String comparison, String value) {}

  /** What narrows the list, each with the address of the list without it. */
  public List<Chip> filters() {
    ZoneId zone = values.model().zone();
    List<Chip> chips = new ArrayList<>();
    Figure figure = selection.figure();
    if (figure != null) {
      chips.add(new Chip(Selections.words(figure, zone), Selections.withoutFigure(address)));
    }
    for (Map.Entry<String, String> parameter : Links.parameters(address)) {
      if (parameter.getKey().equals("where")) {
        String text = parameter.getValue();
        chips.add(
            new Chip(
                Selections.condition(values.model(), text).words(),
                Links.minus(address, "where", text)));
      }
    }
    return chips;
  }

  /** For a KPI that is computed from others, the lists behind each of those. */
  public List<Chip> parts() {
    return selection.figure() instanceof Figure.OfKpi figure
            && figure.kpi().definition() instanceof Kpi.Derived derived
        ? derived.operands().stream()
            .map(part -> new Chip(part.title(), Links.with(address, "kpi", part.name())))
            .toList()
        : List.of();
  }

  /** The value of {@code aria-sort} for a column. */
  public @Nullable String sortOf(String name) {
    if (!sort.column().name().equals(name)) {
      return null;
    }
    return sort.descending() ? "descending" : "ascending";
  }

  /** The address of the list sorted by a column: largest first, unless it is so already. */
  public String sortedBy(String name) {
    return Links.with(address, "sort", "descending".equals(sortOf(name)) ? name : "-" + name);
  }

  /** Another route of the process, under the same filters. */
  public String filtered(String route) {
    return Links.dashboard(values.model().process())
        + route
        + Links.query(Selections.onlySelecting(address));
  }
}
