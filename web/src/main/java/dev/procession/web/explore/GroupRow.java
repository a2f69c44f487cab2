package dev.procession.web.explore;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.analysis.Breakdowns;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A measure's value for one member of each dimension, in a period and in the one before.
 *
 * @param before null also where nothing is compared
 */
public record GroupRow(
    List<String> members,
    @Nullable BigDecimal value,
    long instances,
    @Nullable BigDecimal before,
    long instancesBefore) {
  /**
   * Joins the groups of two periods, also those that only one has.
   *
   * @param earlier null where nothing is compared
   * @param ofNone the value of no instances: 0 for a count, and null for an average
   */
  static List<GroupRow> join(
      List<Breakdowns.Group> present,
      @Nullable List<Breakdowns.Group> earlier,
      @Nullable BigDecimal ofNone) {
    Map<List<String>, GroupRow> rows = new LinkedHashMap<>();
    for (Breakdowns.Group group : present) {
      rows.put(
          group.members(),
          new GroupRow(
              group.members(),
              group.value(),
              group.instances(),
              earlier == null ? null : ofNone,
              0));
    }
    for (Breakdowns.Group group : requireNonNullElse(earlier, List.<Breakdowns.Group>of())) {
      GroupRow now =
          rows.getOrDefault(group.members(), new GroupRow(group.members(), ofNone, 0, null, 0));
      rows.put(
          group.members(),
          new GroupRow(
              now.members(), now.value(), now.instances(), group.value(), group.instances()));
    }
    return List.copyOf(rows.values());
  }

  public @Nullable BigDecimal change() {
    return value == null || before == null ? null : value.subtract(before);
  }

  long instancesOfBoth() {
    return instances + instancesBefore;
  }
}
