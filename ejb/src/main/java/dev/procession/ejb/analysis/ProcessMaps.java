package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.ProcessMap.Variant;
import dev.procession.engine.map.View;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a generation's map and variants. Neither reads an instance. Any thread may call it. */
@Dependent
public class ProcessMaps {
  private final Database database;

  /** A variant as the database sums it. */
  public record Sum(String name, long instances, @Nullable String detail) {}

  @Inject
  ProcessMaps(Database database) {
    this.database = database;
  }

  /** The map without its variants, which can be as many as the instances. */
  public ProcessMap map(int generation, View view) {
    List<String> kinds = new ArrayList<>(List.of(MapKind.WITH_STARTS));
    for (MapKind kind : MapKind.values()) {
      if (kind != MapKind.VARIANT) {
        kinds.addAll(kind.in(view));
      }
    }
    String query =
        """
        select t.kind, t.name, t.target, t.count, t.timed, t.seconds, t.detail
        from StoredTally t where t.generation = ?1 and t.kind in ?2
        """;
    List<ProcessMap.Row> rows =
        database.call(
            sql -> sql.select(query, ProcessMap.Row.class, generation, kinds).getResultList());
    return ProcessMap.of(view, rows);
  }

  /** The map of steps where the process has {@code start} events, and otherwise that of events. */
  public ProcessMap suited(int generation) {
    ProcessMap events = map(generation, View.EVENTS);
    return events.hasStartEvents() ? map(generation, View.STEPS) : events;
  }

  /** The variants, commonest first. */
  public Page<Variant> variants(int generation, View view, Paging paging) {
    Sum after =
        requireNonNullElse(
            paging.after(key -> new Sum(key.get(1), Long.valueOf(key.get(0)), null)),
            new Sum("", Long.MAX_VALUE, null));
    String query =
        """
        select t.name, sum(t.count), max(t.detail)
        from StoredTally t where t.generation = ?1 and t.kind in ?2 group by t.name
        having sum(t.count) > 0 and (sum(t.count) < ?3 or (sum(t.count) = ?3 and t.name > ?4))
        order by sum(t.count) desc, t.name
        """;
    Object[] parameters = {generation, MapKind.VARIANT.in(view), after.instances(), after.name()};
    return database
        .page(paging, query, Sum.class, sum -> List.of(sum.instances(), sum.name()), parameters)
        .map(sum -> Variant.of(sum.name(), sum.detail(), sum.instances()));
  }
}
