package dev.procession.ejb.analysis.fact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.fact.Fact;
import dev.procession.engine.fact.Situation;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.Trace;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.rule.InstanceValues;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Writes one generation's facts, within one transaction. For one thread. */
final class FactWriter {
  /**
   * An instance has a row in {@code facts}, and a row in {@code paths} for each stretch of its way
   * through the map. Where the two views of a stretch differ, it has one for each. A row of neither
   * view has its way through its diagram. Paths name {@code marks} by their numbers. Times are
   * microseconds since 1970, and hours are {@link LocalHours}. {@code did} has the {@linkplain
   * FactColumns#bitOf bits} of its activities. A running instance has its {@link Situation} and its
   * next deadline, which is {@code due}. {@link ForecastColumns} fills the columns after that, by
   * way of {@code renewed}.
   */
  static final String TABLES =
      """
      CREATE TABLE progress (number BIGINT, made BIGINT, loaded_up_to VARCHAR, stamp BIGINT);
      CREATE TABLE slots (number INTEGER, name VARCHAR, piece VARCHAR);
      CREATE TABLE marks (mark INTEGER, kind VARCHAR, name VARCHAR, target VARCHAR);
      CREATE TABLE facts (
        key BIGINT, id VARCHAR, status VARCHAR, events BIGINT, started BIGINT, ended BIGINT,
        started_hour BIGINT, ended_hour BIGINT, latest_hour BIGINT, variant BIGINT, step_variant BIGINT,
        did BIGINT, resume BLOB, situation BLOB, latest BIGINT, due BIGINT,
        expected_end BIGINT, risk BIGINT, warns VARCHAR, forecast_until BIGINT, forecast_by BIGINT);
      CREATE TABLE renewed (
        key BIGINT, expected_end BIGINT, risk BIGINT, warns VARCHAR, forecast_until BIGINT);
      CREATE TABLE paths (
        key BIGINT, stretch BIGINT, sealed BOOLEAN, of_events BOOLEAN, of_steps BOOLEAN,
        counted INTEGER[], timed INTEGER[], seconds BIGINT[], nanos INTEGER[], resources VARCHAR[]);
      CREATE TABLE steps (
        key BIGINT, sealed BOOLEAN, measure VARCHAR, hour BIGINT,
        whole BIGINT, fraction BIGINT, rest VARCHAR, members VARCHAR[])
      """;

  private static final long FRACTION_A_NANO = 1_000_000_000;

  private final FactSession session;
  private final Map<Mark, Integer> marks = new HashMap<>();

  FactWriter(FactSession session) {
    this.session = session;
  }

  /** What the facts know an instance by. Like an event's identity, it is a hash of 64 bits. */
  static long key(String instance) {
    return Hashing.farmHashFingerprint64().hashString(instance, UTF_8).asLong();
  }

  static @Nullable Long hour(@Nullable Instant time, Model model) {
    return time == null ? null : new LocalHours(model.zone()).of(time);
  }

  /** Takes instances out, with the names of activities that only they had. */
  void remove(List<Long> keys) {
    delete(keys, List.of());
    session.update(
        """
        DELETE FROM marks WHERE mark NOT IN (
          SELECT DISTINCT unnest(counted) FROM paths UNION SELECT DISTINCT unnest(timed) FROM paths)
        """);
  }

  /** Whether there is a column for a field that no instance has. */
  boolean hasUnusedField() {
    FactColumns columns = new FactColumns(session.list(FactColumns.ALL, FactColumns::slot));
    List<Query> unused =
        columns.fields().stream()
            .map(
                name ->
                    Query.of(
                        "count(?) = 0", requireNonNull(columns.find(name, FactColumns.Piece.TEXT))))
            .toList();
    return !unused.isEmpty()
        && session.list(Query.of("SELECT ? FROM facts", Query.any(unused)), FactRow::truth).get(0);
  }

  /**
   * Adds facts.
   *
   * @param outdated the keys of the rows that they replace, and of instances that have gone
   */
  void write(List<Fact> facts, List<Long> outdated) {
    FactColumns columns = new FactColumns(session.list(FactColumns.ALL, FactColumns::slot));
    int known = columns.slots().size();
    List<FactValues> values = facts.stream().map(fact -> new FactValues(fact, columns)).toList();
    // DuckDB cannot alter a table whose rows the same transaction has changed.
    columns.addFrom(known, session);
    List<Long> continued = facts.stream().filter(Fact::continues).map(FactWriter::key).toList();
    Map<Long, Long> didBefore = didSoFar(continued);
    delete(outdated, continued);
    numberMarks(facts);
    List<FactColumns.Slot> slots = columns.slots();
    session.append(
        "facts",
        table -> {
          for (int index = 0; index < facts.size(); index++) {
            Fact fact = facts.get(index);
            appendFixed(table.beginRow(), fact);
            table.append(did(fact) | didBefore.getOrDefault(key(fact), 0L));
            appendSituation(table.append(fact.checkpoint()), fact.situation());
            values.get(index).appendTo(table, slots);
            table.endRow();
          }
        });
    appendStretches("paths", facts, this::appendPaths);
    appendStretches("steps", facts, FactWriter::appendSteps);
  }

  private static long key(Fact fact) {
    return key(fact.instance().id());
  }

  private Map<Long, Long> didSoFar(List<Long> keys) {
    Map<Long, Long> did = new HashMap<>();
    if (!keys.isEmpty()) {
      session.each(
          Query.of(
              "SELECT key, did FROM facts WHERE key IN (SELECT unnest(?))",
              new Query.Numbers(keys)),
          row -> did.put(row.number(), row.number()));
    }
    return did;
  }

  private long did(Fact fact) {
    long bits = 0;
    for (Fact.Stretch stretch : fact.stretches()) {
      for (Mark mark : stretch.events().counted()) {
        if (mark.kind() == MapKind.ACTIVITY) {
          bits |= FactColumns.bitOf(requireNonNull(marks.get(mark)));
        }
      }
    }
    return bits;
  }

  private void delete(List<Long> keys, List<Long> keepingSealed) {
    if (keys.isEmpty()) {
      return;
    }
    Query among = Query.of("key IN (SELECT unnest(?))", new Query.Numbers(keys));
    Query kept =
        keepingSealed.isEmpty()
            ? Query.FALSE
            : Query.of("sealed AND key IN (SELECT unnest(?))", new Query.Numbers(keepingSealed));
    session.update("DELETE FROM facts WHERE ?", among);
    session.update("DELETE FROM paths WHERE ? AND NOT (?)", among, kept);
    session.update("DELETE FROM steps WHERE ? AND NOT (?)", among, kept);
  }

  private void numberMarks(List<Fact> facts) {
    Set<Mark> needed = new LinkedHashSet<>();
    for (Fact fact : facts) {
      needed.addAll(fact.onDiagram().trace().counted());
      for (Fact.Stretch stretch : fact.stretches()) {
        for (Trace trace :
            stretch.hasOneView()
                ? List.of(stretch.events())
                : List.of(stretch.events(), stretch.steps())) {
          needed.addAll(trace.counted());
          needed.addAll(trace.timed());
        }
      }
    }
    session.each(
        Query.of(
            "SELECT kind, name, target, mark FROM marks WHERE name IN (SELECT unnest(?))",
            new Query.Texts(needed.stream().map(Mark::name).distinct().toList())),
        row ->
            marks.put(
                new Mark(MapKind.valueOf(row.text()), row.text(), row.text()), (int) row.number()));
    needed.removeAll(marks.keySet());
    if (!needed.isEmpty()) {
      long highest = session.list(Query.of("SELECT max(mark) FROM marks"), FactRow::number).get(0);
      session.append(
          "marks",
          table -> {
            int number = (int) highest;
            // Activities come first, since only the lowest numbers have a bit.
            for (Mark mark :
                needed.stream()
                    .sorted(comparing(each -> each.kind() != MapKind.ACTIVITY))
                    .toList()) {
              marks.put(mark, ++number);
              table
                  .beginRow()
                  .append(number)
                  .append(mark.kind().name())
                  .append(mark.name())
                  .append(mark.target())
                  .endRow();
            }
          });
    }
  }

  private static void appendFixed(DuckDBAppender row, Fact fact) throws SQLException {
    Instance instance = fact.instance();
    InstanceValues values = instance.values();
    Model model = instance.model();
    boolean begun = values.events() > 0;
    row.append(key(fact))
        .append(instance.id())
        .append(instance.status().label())
        .append(values.events());
    row.append(micros(values.started())).append(micros(values.ended()));
    row.append(hour(values.started(), model))
        .append(hour(values.ended(), model))
        .append(hour(values.latest(), model));
    row.append(begun ? Long.valueOf(values.variant()) : null)
        .append(begun ? Long.valueOf(values.stepVariant()) : null);
  }

  /** Its forecast is outdated from the start. */
  private static void appendSituation(DuckDBAppender row, @Nullable Situation situation)
      throws SQLException {
    boolean waits = situation != null && !situation.deadlines().isEmpty();
    row.append(situation == null ? null : situation.toBytes())
        .append(situation == null ? null : micros(situation.latest()))
        .append(situation != null && waits ? micros(situation.deadlines().get(0).due()) : null);
    row.appendNull().appendNull().appendNull();
    row.append(situation == null ? null : Long.valueOf(0)).appendNull();
  }

  private static @Nullable Long micros(@Nullable Instant time) {
    return time == null ? null : Sql.micros(time);
  }

  private interface StretchRows {
    void append(DuckDBAppender table, Fact fact, Fact.Stretch stretch) throws SQLException;
  }

  private void appendStretches(String name, List<Fact> facts, StretchRows rows) {
    session.append(
        name,
        table -> {
          for (Fact fact : facts) {
            for (Fact.Stretch stretch : fact.stretches()) {
              rows.append(table, fact, stretch);
            }
          }
        });
  }

  private void appendPaths(DuckDBAppender table, Fact fact, Fact.Stretch stretch)
      throws SQLException {
    boolean both = stretch.hasOneView();
    table.beginRow().append(key(fact)).append(stretch.offset()).append(stretch.sealed());
    appendTrace(table.append(true).append(both), stretch.events());
    table.append(stretch.resources().isEmpty() ? null : stretch.resources()).endRow();
    if (!both) {
      table.beginRow().append(key(fact)).append(stretch.offset()).append(stretch.sealed());
      appendTrace(table.append(false).append(true), stretch.steps());
      table.appendNull().endRow();
    }
    if (!stretch.sealed() && fact.onDiagram().diagram() != null) {
      table.beginRow().append(key(fact)).append(0L).append(false);
      appendTrace(table.append(false).append(false), fact.onDiagram().trace());
      table.appendNull().endRow();
    }
  }

  private void appendTrace(DuckDBAppender row, Trace trace) throws SQLException {
    long[] seconds = new long[trace.seconds().size()];
    int[] nanos = new int[seconds.length];
    for (int index = 0; index < seconds.length; index++) {
      SplitNumber time = SplitNumber.of(trace.seconds().get(index));
      seconds[index] = time.whole();
      nanos[index] = (int) (time.fraction() / FRACTION_A_NANO);
    }
    row.append(numbers(trace.counted()))
        .append(numbers(trace.timed()))
        .append(seconds)
        .append(nanos);
  }

  private int[] numbers(List<Mark> some) {
    int[] numbers = new int[some.size()];
    Arrays.setAll(numbers, index -> requireNonNull(marks.get(some.get(index))));
    return numbers;
  }

  private static void appendSteps(DuckDBAppender table, Fact fact, Fact.Stretch stretch)
      throws SQLException {
    for (Share share : stretch.stepShares()) {
      SplitNumber value = SplitNumber.of(share.value());
      table.beginRow().append(key(fact)).append(stretch.sealed()).append(share.measure().name());
      table.append(hour(share.at(), fact.instance().model()));
      table.append(value.whole()).append(value.fraction()).append(value.rest());
      table.append(share.members()).endRow();
    }
  }
}
