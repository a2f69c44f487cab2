package dev.procession.ejb.analysis;

import com.google.common.collect.Iterables;
import dev.procession.api.Event;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.History;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Instances' events as the model takes them: in its order, without duplicates, and as repaired.
 * Each has its process, subject and time. Any thread may call it.
 */
@Dependent
public class Timelines {
  private static final int EVENTS_A_PAGE = 2000;

  private final Database database;

  @Inject
  Timelines(Database database) {
    this.database = database;
  }

  /** All the events of one instance; none where there is no such instance. */
  public List<Event> of(Generation generation, String instance) {
    return instance.contains("\0")
        ? List.of()
        : read(generation, List.of(instance)).getOrDefault(instance, List.of());
  }

  /**
   * Visits every instance of a process in the order of their IDs. No transaction is open while the
   * visitor runs, so it may be slow.
   */
  public void each(Generation generation, BiConsumer<String, List<Event>> visitor) {
    for (List<String> page = after(generation, "");
        !page.isEmpty();
        page = after(generation, page.get(page.size() - 1))) {
      read(generation, page).forEach(visitor);
    }
  }

  /** Visits some instances in their order, with few in memory at a time. */
  public void each(
      Generation generation, Iterable<String> instances, BiConsumer<String, List<Event>> visitor) {
    for (List<String> some : Iterables.partition(instances, EVENTS_A_PAGE)) {
      for (List<String> left = some; !left.isEmpty(); ) {
        List<String> all = left;
        int count =
            database.call(
                sql -> new EventLog(sql).countToReach(generation.processId(), all, EVENTS_A_PAGE));
        read(generation, left.subList(0, count)).forEach(visitor);
        left = left.subList(count, left.size());
      }
    }
  }

  private List<String> after(Generation generation, String instance) {
    return database.call(
        sql -> new EventLog(sql).instancesAfter(generation.processId(), instance, EVENTS_A_PAGE));
  }

  private Map<String, List<Event>> read(Generation generation, Collection<String> instances) {
    Map<String, List<Event>> timelines = new LinkedHashMap<>();
    database.run(
        sql ->
            new EventLog(sql)
                .histories(
                    generation.processId(),
                    instances,
                    (instance, history) -> {
                      if (history.isTooLarge()) {
                        throw new UnavailableException(
                            "The instance '" + instance + "' cannot be read. " + History.TOO_LARGE,
                            null);
                      }
                      List<LoggedEvent> events = history.timeline(generation.model().order());
                      timelines.put(instance, events.stream().map(LoggedEvent::event).toList());
                    }));
    return timelines;
  }
}
