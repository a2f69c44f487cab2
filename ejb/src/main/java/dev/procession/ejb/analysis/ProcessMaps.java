package dev.procession.ejb.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.procession.ejb.store.Page;
import dev.procession.ejb.store.Paging;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.ProcessMap.Variant;
import dev.procession.engine.map.View;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a generation's map and variants. Neither reads an instance. Any thread may call it. */
@Dependent
public class ProcessMaps {
  private final EntityManager entities;

  /** A variant as the database sums it. */
  public record Sum(String name, Long instances, @Nullable String detail) {}

  @Inject
  ProcessMaps(EntityManager entities) {
    this.entities = entities;
  }

  /** The map without its variants, which can be as many as the instances. */
  public ProcessMap map(int generation, View view) {
    List<String> kinds = new ArrayList<>(List.of(MapKind.WITH_STARTS));
    for (MapKind kind : MapKind.values()) {
      if (kind != MapKind.VARIANT) {
        kinds.addAll(kind.in(view));
      }
    }
    return ProcessMap.of(
        view,
        entities
            .createQuery(
                """
                select new dev.procession.engine.map.ProcessMap$Row(
                  t.kind, t.name, t.target, t.count, t.timed, t.seconds, t.detail)
                from StoredTally t where t.generation = :generation and t.kind in :kinds
                """,
                ProcessMap.Row.class)
            .setParameter("generation", generation)
            .setParameter("kinds", kinds)
            .getResultList());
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
    return paging
        .fetch(
            entities
                .createQuery(
                    """
                    select t.name, sum(t.count), max(t.detail)
                    from StoredTally t where t.generation = :generation and t.kind in :kinds
                    group by t.name
                    having sum(t.count) > 0
                      and (sum(t.count) < :instances or (sum(t.count) = :instances and t.name > :name))
                    order by sum(t.count) desc, t.name
                    """,
                    Sum.class)
                .setParameter("generation", generation)
                .setParameter("kinds", MapKind.VARIANT.in(view))
                .setParameter("instances", after.instances())
                .setParameter("name", after.name()),
            sum -> List.of(sum.instances(), sum.name()))
        .map(sum -> Variant.of(sum.name(), sum.detail(), sum.instances()));
  }
}
