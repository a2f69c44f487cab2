package dev.procession.ejb.analysis;

import static java.util.stream.Collectors.joining;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.Figure;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.kpi.Interval;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Condition;
import dev.procession.engine.model.filter.ValueMatch;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the instances that a selection names. SQL applies all that rows show. Whether an
 * instance is behind a figure is asked of its state, by the code that computed the figure, so the
 * two cannot disagree. For one use.
 */
final class InstanceScan {
  private static final String STEPS =
      "ARRAY (SELECT shares FROM step_share WHERE generation_id = i.generation_id AND instance = i.id)";

  private final Model model;
  private final @Nullable Figure figure;
  private final StringJoiner where = new StringJoiner(" AND ", " FROM instance i WHERE ", "");
  private final List<@Nullable Object> parameters = new ArrayList<>();
  private boolean overSteps;

  /** An instance's place in an order. Its key is as the database spells it. */
  record Place(String id, @Nullable String key) {
    static Place read(List<String> parts) {
      List<String> key = parts.subList(1, parts.size());
      return new Place(parts.get(0), key.isEmpty() ? null : String.join("\n", key));
    }

    List<String> parts() {
      return key == null ? List.of(id) : List.of(id, key);
    }
  }

  InstanceScan(Generation generation, Selection selection) {
    model = generation.model();
    figure = selection.figure();
    add("generation_id + 0 = ?", generation.id()); // As the index instance_started has it.
    String search = selection.search();
    if (search != null) {
      add("id ILIKE ? ESCAPE '!'", "%" + search.replaceAll("[!%_]", "!$0") + "%");
    }
    if (selection.status() != null) {
      add("status = ?", selection.status());
    }
    for (Condition condition : selection.conditions()) {
      where.add(
          "(" + meets(new InstanceAttribute(model, condition.column()), condition.match()) + ")");
    }
    if (figure instanceof Figure.OfKpi kpi) {
      where.add(
          kpi.kpi().measures().stream()
              .map(measure -> mayAddTo(measure, kpi.interval()))
              .collect(joining(" OR ", "(", ")")));
    } else if (figure instanceof Figure.OnMap map
        && map.kind() == MapKind.VARIANT
        && map.view() == View.EVENTS) {
      add("lpad(to_hex(variant), 16, '0') = ?", map.name());
    }
  }

  long count(Sql sql) {
    if (figure == null) {
      return sql.number("SELECT count(*)" + where, parameters.toArray());
    }
    LongAdder count = new LongAdder();
    sql.stream(select("NULL"), row -> count.add(isWanted(row) ? 1 : 0), parameters.toArray());
    return count.sum();
  }

  /** The first that follow a place in an order. */
  List<Place> first(Sql sql, Selection.Sort sort, @Nullable Place after, int limit) {
    String key = new InstanceAttribute(model, sort.column()).sortKey();
    boolean absentFirst = sort.equals(Selection.Sort.LATEST_FIRST);
    if (after != null) {
      startAfter(after, sort, absentFirst);
    }
    String direction = sort.descending() ? " DESC" : "";
    List<Place> found = new ArrayList<>();
    sql.streamWhile(
        select(key)
            + (" ORDER BY " + key + direction + (absentFirst ? "" : " NULLS LAST"))
            + (", id" + direction + (figure == null ? " LIMIT " + limit : "")),
        row -> {
          if (isWanted(row)) {
            found.add(new Place(row.getString(1), row.getString(2)));
          }
          return found.size() < limit;
        },
        parameters.toArray());
    return found;
  }

  private void startAfter(Place after, Selection.Sort sort, boolean absentFirst) {
    String key = new InstanceAttribute(model, sort.column()).sortKey();
    String beyond = sort.descending() ? " <" : " >";
    String value = " ?::" + new InstanceAttribute(model, sort.column()).type();
    if (after.key() == null) {
      String absent = key + " IS NULL AND id" + beyond + " ?";
      add(absentFirst ? key + " IS NOT NULL OR " + absent : absent, after.id());
    } else {
      String present = "%1$s%2$s=%3$s AND (%1$s%2$s%3$s OR id%2$s ?)".formatted(key, beyond, value);
      add(
          absentFirst ? present : key + " IS NULL OR " + present,
          after.key(),
          after.key(),
          after.id());
    }
  }

  /** {@link ValueMatch#holds} in SQL. */
  private String meets(InstanceAttribute attribute, ValueMatch match) {
    if (match instanceof ValueMatch.Not not) {
      return "(" + meets(attribute, not.other()) + ") IS NOT TRUE";
    } else if (match instanceof ValueMatch.Contains contains) {
      parameters.add(contains.part());
      return "strpos(lower(" + attribute.value() + "), lower(?::text)) > 0";
    } else if (match instanceof ValueMatch.Range range) {
      return range.low() != null && range.low().equals(range.high())
          ? attribute.value() + " = " + parameter(attribute, range.low())
          : within(attribute, ">", range.low()) + " AND " + within(attribute, "<", range.high());
    }
    return attribute.value() + " IS NULL";
  }

  private String within(
      InstanceAttribute attribute, String side, ValueMatch.@Nullable Bound bound) {
    return bound == null
        ? "true"
        : "%s %s%s %s"
            .formatted(
                attribute.ordered(),
                side,
                bound.inclusive() ? "=" : "",
                parameter(attribute, bound));
  }

  private String parameter(InstanceAttribute attribute, ValueMatch.Bound bound) {
    parameters.add(attribute.parameter(bound.value()));
    return "?::" + attribute.type();
  }

  /** A condition that all who have a share in the interval meet, and few others. */
  private String mayAddTo(Measure measure, Interval interval) {
    Placement placement = model.placement(measure);
    overSteps |= placement == Placement.STEP;
    if (placement == Placement.METRIC) {
      return "true";
    }
    boolean open = measure.function() == Measure.Function.OPEN;
    parameters.addAll(List.of(open ? interval.to() : interval.from(), interval.to()));
    if (open) {
      return "(ended IS NULL OR ended >= ?) AND started < ?";
    }
    if (placement == Placement.STEP) {
      return "latest >= ? AND started < ?";
    }
    return placement == Placement.ENDED
        ? "ended >= ? AND ended < ?"
        : "started >= ? AND started < ?";
  }

  private String select(String key) {
    return "SELECT id, (%s)::text AS place%s%s%s"
        .formatted(key, figure == null ? "" : ", state", overSteps ? ", " + STEPS : "", where);
  }

  private boolean isWanted(ResultSet row) throws SQLException {
    return figure == null
        || figure.includes(
            Instance.fromBytes(model, row.getString(1), row.getBytes(3)),
            overSteps && row.getArray(4).getArray() instanceof byte[][] steps
                ? List.of(steps)
                : List.of());
  }

  private void add(String condition, @Nullable Object... values) {
    where.add("(" + condition + ")");
    parameters.addAll(Arrays.asList(values));
  }
}
