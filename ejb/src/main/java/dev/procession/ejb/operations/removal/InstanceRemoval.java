package dev.procession.ejb.operations.removal;

import dev.procession.ejb.catalog.Catalog;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.work.RecentRemovals;
import dev.procession.ejb.work.projection.OvertakenException;
import dev.procession.ejb.work.projection.SqlInstances;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes instances out of a process, within one transaction. It locks in the order of a group
 * commit: the instances' rows first, and the process's row last and briefly. Where a commit or a
 * deployment came between, it throws {@link OvertakenException}.
 */
record InstanceRemoval(Sql sql, Catalog catalog, ProcessState process) {
  private static final int INSTANCES_A_PAGE = 1000;
  private static final int EVENTS_A_PAGE = 20_000;

  /** Removes one instance, however it stands, and returns how many events it had. */
  int erase(String instance) {
    Set<String> one = Set.of(instance);
    deleteRetired(instance);
    // Locking the rows first makes sure that the log is read after all that they have applied.
    List<AggregateChanges> changes = deleteRows(one);
    int events = log().ofInstance(instance).size();
    finish(one, changes);
    return events;
  }

  /**
   * Removes some of the instances that have expired by a time in every live generation, and returns
   * whether that was a full page. Those that others hold are left for later.
   */
  boolean expire(Instant time, MessageOwner owner) {
    Map<String, Long> eventsSeen = lockExpired(time);
    boolean isFull = eventsSeen.size() == INSTANCES_A_PAGE;
    Generation building = process.building();
    if (building != null && !eventsSeen.isEmpty()) {
      eventsSeen.keySet().retainAll(lockExpiredAmong(eventsSeen.keySet(), building, time));
    }
    if (eventsSeen.isEmpty()) {
      return false;
    }
    List<String> expired = List.copyOf(eventsSeen.keySet());
    int fitting = new EventLog(sql).reach(process.id(), expired, EVENTS_A_PAGE);
    expired.subList(fitting, expired.size()).forEach(eventsSeen::remove);
    Set<String> removed = log().ofSettled(eventsSeen).elementSet();
    if (!removed.isEmpty()) {
      // A message that nobody has settled is in no log, so it waits for an operator.
      RejectedMessages rejected = new RejectedMessages(sql);
      rejected.delete(rejected.settledOf(owner, removed));
      finish(removed, deleteRows(removed));
    }
    return !removed.isEmpty() && (fitting < expired.size() || isFull);
  }

  /** How many events each has seen, the longest expired first. */
  private Map<String, Long> lockExpired(Instant time) {
    Generation shown = process.shown();
    Map<String, Long> eventsSeen = new LinkedHashMap<>();
    sql.stream(
        """
        SELECT id, state FROM instance WHERE generation_id = ? AND expires <= ?
        ORDER BY expires LIMIT ? FOR UPDATE SKIP LOCKED
        """,
        row -> {
          String id = row.getString(1);
          eventsSeen.put(id, Instance.fromBytes(shown.model(), id, row.getBytes(2)).eventsSeen());
        },
        shown.id(),
        time,
        INSTANCES_A_PAGE);
    return eventsSeen;
  }

  private Set<String> lockExpiredAmong(Set<String> instances, Generation generation, Instant time) {
    return Set.copyOf(
        sql.list(
            """
              SELECT k.id FROM unnest(?::text[]) AS k (id),
                LATERAL (SELECT expires FROM instance WHERE generation_id = ? AND id = k.id
                         ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) i
              WHERE i.expires <= ?
              """,
            row -> row.getString(1),
            instances.toArray(String[]::new),
            generation.id(),
            time));
  }

  /** Returns the change to each live generation's aggregates. */
  private List<AggregateChanges> deleteRows(Collection<String> instances) {
    List<AggregateChanges> changes = new ArrayList<>();
    for (Generation generation : process.live()) {
      changes.add(store(generation).delete(generation.model(), instances));
    }
    return changes;
  }

  private void finish(Collection<String> instances, List<AggregateChanges> changes) {
    ProcessState locked = catalog.lock(sql, process.id());
    // No lock could keep a commit from giving an instance its first row meanwhile.
    if (!locked.hasGenerationsOf(process)
        || process.live().stream().anyMatch(each -> !store(each).load(instances).isEmpty())) {
      throw new OvertakenException();
    }
    for (int i = 0; i < changes.size(); i++) {
      changes.get(i).applyTo(store(process.live().get(i)));
    }
    deleteNaming(instances, "alert", "process_id", process.id());
    deleteNaming(instances, "repair", "process_id", process.id());
    Generation building = process.building();
    if (building != null) {
      deleteNaming(instances, "staged_firing", "generation_id", building.id());
    }
    new RecentRemovals(sql, locked).add(instances);
  }

  /**
   * Nothing reads these generations, and the sweeper takes their aggregates. The lock keeps it out.
   */
  private void deleteRetired(String instance) {
    for (int generation :
        sql.list(
            """
            SELECT id FROM generation WHERE process_id = ? AND retired IS NOT NULL AND NOT swept
            ORDER BY id FOR UPDATE
            """,
            row -> row.getInt(1),
            process.id())) {
      sql.update("DELETE FROM instance WHERE generation_id = ? AND id = ?", generation, instance);
      for (String table : List.of("identity", "step_share", "staged_firing")) {
        deleteNaming(Set.of(instance), table, "generation_id", generation);
      }
    }
  }

  private void deleteNaming(
      Collection<String> instances, String table, String ownerColumn, int owner) {
    // The lock finds the present place of an alert that someone is acknowledging.
    List<String> places =
        sql.list(
            """
            SELECT t.ctid::text FROM unnest(?::text[]) AS k (id),
              LATERAL (SELECT ctid FROM %s WHERE %s = ? AND instance = k.id OFFSET 0 FOR UPDATE) t
            """
                .formatted(table, ownerColumn),
            row -> row.getString(1),
            instances.toArray(String[]::new),
            owner);
    if (!places.isEmpty()) {
      sql.update(
          "DELETE FROM %s WHERE ctid = ANY (?::text[]::tid[])".formatted(table),
          (Object) places.toArray(String[]::new));
    }
  }

  private SqlInstances store(Generation generation) {
    return new SqlInstances(sql, process.id(), generation.id());
  }

  private LogRemoval log() {
    return new LogRemoval(sql, process.id(), process.name());
  }
}
