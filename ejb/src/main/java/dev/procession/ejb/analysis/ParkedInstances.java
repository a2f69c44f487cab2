package dev.procession.ejb.analysis;

import dev.procession.ejb.store.Database;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import org.jspecify.annotations.Nullable;

/** Tells what a generation has parked, also while it is building. Any thread may call it. */
@Dependent
public class ParkedInstances {
  private final Database database;

  /** Why one instance is parked, and where in the model. */
  public record Fault(String instance, String place, String reason) {}

  /**
   * How many instances are parked.
   *
   * @param first the fault of the one with the lowest ID
   */
  public record Parked(long count, @Nullable Fault first) {}

  @Inject
  ParkedInstances(Database database) {
    this.database = database;
  }

  public Parked of(int generation) {
    return database
        .call(
            sql ->
                sql.first(
                    """
                    SELECT t.count, i.id, i.fault ->> 'place', i.fault ->> 'reason'
                    FROM tally t, LATERAL (
                      SELECT id, fault FROM instance
                      WHERE generation_id = t.generation_id AND status = 'parked' ORDER BY id LIMIT 1) i
                    WHERE t.generation_id = ? AND t.kind = ? AND t.name = ? AND t.count > 0
                    """,
                    row ->
                        new Parked(
                            row.getLong(1),
                            new Fault(row.getString(2), row.getString(3), row.getString(4))),
                    generation,
                    AggregateChanges.INSTANCES,
                    Instance.Status.PARKED.label()))
        .orElse(new Parked(0, null));
  }
}
