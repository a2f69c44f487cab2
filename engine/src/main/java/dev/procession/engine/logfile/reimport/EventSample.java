package dev.procession.engine.logfile.reimport;

import dev.procession.api.Event;
import dev.procession.engine.logfile.row.RowEvents;
import dev.procession.engine.logfile.row.RowSink;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Keeps a few events of some of a file's instances. It chooses by hashes, so every part of the file
 * has the same chance. For one thread.
 */
public final class EventSample implements RowSink {
  private static final int MOST_INSTANCES = 1_000;
  private static final int MOST_OF_ONE = 10;

  private final NavigableMap<Long, NavigableMap<Long, Event>> byInstance = new TreeMap<>();

  @Override
  public void event(Event event) {
    long instance = RowEvents.hash(String.valueOf(event.subject()));
    if (byInstance.size() == MOST_INSTANCES && instance > byInstance.lastKey()) {
      return;
    }
    NavigableMap<Long, Event> kept = byInstance.computeIfAbsent(instance, key -> new TreeMap<>());
    kept.put(RowEvents.hash(event.id()), event.copy().data(null).build());
    if (kept.size() > MOST_OF_ONE) {
      kept.pollLastEntry();
    }
    if (byInstance.size() > MOST_INSTANCES) {
      byInstance.pollLastEntry();
    }
  }

  @Override
  public void badRow(long line, String reason) {}

  /** The events, without their data. */
  public List<Event> events() {
    return byInstance.values().stream().flatMap(kept -> kept.values().stream()).toList();
  }
}
