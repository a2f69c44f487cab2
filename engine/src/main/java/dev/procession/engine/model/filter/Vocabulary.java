package dev.procession.engine.model.filter;

import static java.util.stream.Collectors.joining;

import dev.procession.engine.conformance.Diagram;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Kpi;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What filters, dimensions and measures can name in one process.
 *
 * @param values the model's values and the built-in ones
 * @param kpis its own and its standard KPIs, and the parts of those that were kept from Explore
 * @param diagrams those in force
 */
public record Vocabulary(
    Map<String, Column> values, List<Kpi> kpis, ZoneId zone, List<Diagram> diagrams) {
  /** The time since a running instance started. It moves with the clock, so no cell can hold it. */
  public static final Column AGE = new Column("age", Column.Kind.DURATION);

  /** The time since a running instance's last event. */
  public static final Column WAITING = new Column("waiting", Column.Kind.DURATION);

  /** The time until its next deadline. */
  public static final Column TIME_LEFT = new Column("timeLeft", Column.Kind.DURATION);

  /** The highest among the chances that it misses a deadline, from 0 to 1. */
  public static final Column RISK = new Column("risk", Column.Kind.DECIMAL);

  public static final Column EXPECTED_END = new Column("expectedEnd", Column.Kind.TIME);

  /** What only a running instance has, and what changes while it waits. */
  public static final Set<String> OF_RUNNING =
      Set.of(AGE.name(), WAITING.name(), TIME_LEFT.name(), RISK.name(), EXPECTED_END.name());

  public static final Column STATUS = new Column("status", Column.Kind.STRING);

  /** Of its last event. */
  public static final Column LAST_ACTIVITY = new Column("lastActivity", Column.Kind.STRING);

  /** Of its last event that names one. */
  public static final Column LAST_RESOURCE = new Column("lastResource", Column.Kind.STRING);

  public static final Column CONFORMS = new Column("conforms", Column.Kind.BOOLEAN);

  /** How many steps it has skipped or added. */
  public static final Column DEVIATIONS = new Column("deviations", Column.Kind.INTEGER);

  public static final Set<String> OF_CONFORMANCE = Set.of(CONFORMS.name(), DEVIATIONS.name());

  /** Adds the names that only the facts have. A model's own value hides one of its name. */
  public Vocabulary {
    Map<String, Column> all = new LinkedHashMap<>(values);
    Column span = values.get("span");
    Column age = span == null ? AGE : new Column(AGE.name(), AGE.kind(), span.basis());
    List.of(
            age,
            STATUS,
            LAST_ACTIVITY,
            LAST_RESOURCE,
            DEVIATIONS,
            WAITING,
            TIME_LEFT,
            RISK,
            EXPECTED_END)
        .forEach(each -> all.putIfAbsent(each.name(), each));
    values = Collections.unmodifiableMap(all);
  }

  /**
   * A value, or a field of events.
   *
   * @throws Mismatch if the name is neither
   */
  public Column column(String name) {
    return Fields.isField(name) ? Fields.column(name) : Condition.column(name, values);
  }

  /**
   * A condition on a value or a field.
   *
   * @throws Mismatch with what is wrong
   */
  public Condition condition(String text) {
    return Fields.isField(text.strip())
        ? Fields.condition(text, zone)
        : Condition.read(text, values, zone);
  }

  /** Whether it is the built-in risk. A model's own value of that name may be equal to it. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean isRisk(Column column) {
    return column == RISK;
  }

  public Optional<Kpi> kpi(String name) {
    return kpis.stream().filter(kpi -> kpi.name().equals(name)).findFirst();
  }

  /**
   * Checks that a KPI can be broken down so: by a dimension that it names, a value or a field.
   *
   * @throws Mismatch if it cannot
   */
  public void checkDimension(Kpi kpi, String name) {
    List<String> own = kpi.definition().dimensions();
    if (!own.contains(name) && !Fields.isField(name) && !values.containsKey(name)) {
      String known =
          Stream.concat(own.stream(), values.keySet().stream()).distinct().collect(joining(", "));
      throw Mismatch.of("a dimension of %s (%s, or data.NAME)".formatted(kpi.name(), known), name);
    }
  }
}
