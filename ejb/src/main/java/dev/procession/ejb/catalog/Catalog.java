package dev.procession.ejb.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.conformance.Diagrams;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.model.KpiEdits;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.ModelException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds processes with their compiled models. It always asks the database which generations are
 * live, and compiles each of them once. Any thread may call it.
 */
@Singleton
public class Catalog {
  private static final int MOST_PROCESSES = 1000;
  private static final String SELECT =
      """
      SELECT id, name, shown, building, revision, removals, removed_up_to, scanning FROM process
      WHERE name IS NOT NULL
      """;

  private final Database database;
  private final ParsedDiagrams diagrams = new ParsedDiagrams();
  private final Map<Integer, Seen> lastSeen = new ConcurrentHashMap<>();

  private record Seen(int revision, ProcessState state) {}

  @Inject
  Catalog(Database database) {
    this.database = database;
  }

  /** The generation of a process that readers see. */
  public Optional<Generation> shown(String process) {
    return database.call(sql -> find(sql, process)).map(ProcessState::shown);
  }

  public Optional<ProcessState> find(Sql sql, String name) {
    // The database refuses even to compare with a NUL, and no name has one.
    return name.contains("\0")
        ? Optional.empty()
        : select(sql, SELECT + "AND name = ?", name).stream().findFirst();
  }

  /** The process, unless it is deleted. */
  public Optional<ProcessState> find(Sql sql, int id) {
    return select(sql, SELECT + "AND id = ?", id).stream().findFirst();
  }

  /** The process, or a {@link DeletedProcessException}. */
  public ProcessState get(Sql sql, int id) {
    return find(sql, id).orElseThrow(DeletedProcessException::new);
  }

  /** Like {@link #get}, and nobody else can commit or deploy to it until this transaction ends. */
  public ProcessState lock(Sql sql, int id) {
    return select(sql, SELECT + "AND id = ? FOR NO KEY UPDATE", id).stream()
        .findFirst()
        .orElseThrow(DeletedProcessException::new);
  }

  public List<ProcessState> all(Sql sql) {
    Set<Integer> deleted = new HashSet<>(lastSeen.keySet());
    List<ProcessState> all = select(sql, SELECT + "ORDER BY id");
    all.forEach(process -> deleted.remove(process.id()));
    deleted.forEach(lastSeen::remove);
    return all;
  }

  /** The live generations whose model does not compile, as far as this node has met them. */
  public Set<Integer> faultyGenerations() {
    return lastSeen.values().stream()
        .flatMap(seen -> seen.state().live().stream())
        .filter(generation -> generation.fault() != null)
        .map(Generation::id)
        .collect(toSet());
  }

  /** The processes that have a generation building. */
  public List<ProcessState> building(Sql sql) {
    return select(sql, SELECT + "AND building IS NOT NULL");
  }

  /** The processes whose links depend on the events of one: itself too, if it has links. */
  public List<ProcessState> linkedTo(Sql sql, String name) {
    return select(
        sql,
        SELECT
            + "AND id IN (SELECT reader FROM link_reader JOIN process s ON s.id = source"
            + " WHERE s.name = ?) ORDER BY name",
        name);
  }

  /** A warning that other processes lose what is removed from one; empty if none links to it. */
  public String linkWarning(Sql sql, String name) {
    List<String> others =
        linkedTo(sql, name).stream()
            .map(ProcessState::name)
            .filter(other -> !other.equals(name))
            .toList();
    return others.isEmpty()
        ? ""
        : "Their events also leave the linked instances of '" + String.join("', '", others) + "'";
  }

  /** The process of that name. A new one has no YAML, and the definitions that wait for it. */
  public ProcessState create(Sql sql, String name) {
    Optional<ProcessState> existing = find(sql, name);
    if (existing.isPresent()) {
      return existing.get();
    }
    if (sql.number("SELECT count(name) FROM process") >= MOST_PROCESSES) {
      throw new InvalidEventException(
          "The process '" + name + "' would be over the limit of 1,000 processes");
    }
    DiagramRows rows = new DiagramRows(sql, name);
    rows.lock();
    sql.first(
            "INSERT INTO process (name) VALUES (?) ON CONFLICT DO NOTHING RETURNING id",
            row -> row.getInt(1),
            name)
        .ifPresent(id -> addFirstGeneration(sql, id, rows.inForce(null)));
    return find(sql, name).orElseThrow();
  }

  private static void addFirstGeneration(Sql sql, int process, int[] definitions) {
    sql.update(
        """
        WITH first AS (
          INSERT INTO generation (process_id, version, diagrams) VALUES (?, ?, ?) RETURNING *)
        UPDATE process SET shown = first.id FROM first WHERE process.id = first.process_id
        """,
        process,
        definitions.length == 0 ? 0 : 1,
        definitions);
  }

  /** The diagrams of any generation, also of one that is retired. */
  Diagrams diagrams(Sql sql, String process, int generation) {
    return diagrams.of(new DiagramRows(sql, process), generation);
  }

  /** The zone of each model that a process has had, by when it was deployed. */
  public static NavigableMap<Instant, ZoneId> zones(Sql sql, ProcessState process) {
    NavigableMap<Instant, ZoneId> zones = new TreeMap<>();
    sql.stream(
        """
        SELECT deployed, model, place FROM (
          SELECT deployed, model, lag(model) OVER w AS earlier, row_number() OVER w AS place
          FROM generation WHERE process_id = ? WINDOW w AS (ORDER BY version)) g
        WHERE place = 1 OR model IS DISTINCT FROM earlier ORDER BY place
        """,
        row ->
            zones.put(
                row.getInt(3) == 1 ? Instant.MIN : Sql.time(row, 1),
                zoneOf(process.name(), row.getString(2))),
        process.id());
    return zones;
  }

  private List<ProcessState> select(Sql sql, String query, Object... parameters) {
    return sql.list(query, row -> state(sql, row), parameters);
  }

  private ProcessState state(Sql sql, ResultSet row) throws SQLException {
    int id = row.getInt(1);
    String name = row.getString(2);
    int shown = row.getInt(3);
    int building = row.getInt(4);
    int revision = row.getInt(5);
    Seen seen = lastSeen.get(id);
    ProcessState last = seen == null || seen.revision() != revision ? null : seen.state();
    ProcessState state =
        new ProcessState(
            id,
            name,
            generation(sql, shown, name, last),
            building == 0 ? null : generation(sql, building, name, last),
            row.getBoolean(8),
            row.getLong(6),
            row.getLong(7));
    lastSeen.put(id, new Seen(revision, state));
    return state;
  }

  private Generation generation(Sql sql, int id, String name, @Nullable ProcessState last) {
    for (Generation known : last == null ? List.<Generation>of() : last.live()) {
      if (known.id() == id) {
        return known;
      }
    }
    Model none = Model.none(name, diagrams(sql, name, id));
    return sql.first(
            "SELECT process_id, version, model, kpi_edits FROM generation WHERE id = ?",
            row ->
                compiled(
                    new Generation(id, row.getInt(1), row.getInt(2), none, null),
                    row.getString(3),
                    new KpiEdits(row.getString(4))),
            id)
        .orElseThrow();
  }

  /**
   * A model that no longer compiles must not take the other processes, or its own repair, with it.
   */
  private static Generation compiled(Generation bare, @Nullable String yaml, KpiEdits edits) {
    if (yaml == null && edits.equals(KpiEdits.NONE)) {
      return bare;
    }
    String name = bare.model().process();
    String text = VersionFiles.orLeast(yaml, name);
    try {
      return new Generation(
          bare.id(),
          bare.processId(),
          bare.version(),
          Model.parse(name + ".yaml", text, edits, bare.model().diagrams()),
          null);
    } catch (ModelException | RuntimeException e) {
      Generation faulty =
          new Generation(
              bare.id(),
              bare.processId(),
              bare.version(),
              Model.standIn(name, text),
              requireNonNullElse(e.getMessage(), e.toString()));
      System.getLogger(Catalog.class.getName())
          .log(System.Logger.Level.ERROR, faulty.faultSentence().orElseThrow());
      return faulty;
    }
  }

  private static ZoneId zoneOf(String process, @Nullable String yaml) {
    try {
      return compile(process, yaml, KpiEdits.NONE, Diagrams.NONE).zone();
    } catch (IllegalStateException noLongerCompiles) {
      return Model.none(process).zone();
    }
  }

  /** A model that was found sound before, with edits that fit it. */
  static Model compile(String process, @Nullable String yaml, KpiEdits edits, Diagrams diagrams) {
    try {
      return Model.parse(process + ".yaml", VersionFiles.orLeast(yaml, process), edits, diagrams);
    } catch (ModelException e) {
      throw new IllegalStateException("The stored model of " + process + " does not compile", e);
    }
  }
}
