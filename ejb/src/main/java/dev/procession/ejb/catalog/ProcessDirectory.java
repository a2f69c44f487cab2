package dev.procession.ejb.catalog;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.procession.api.Event;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.node.Nodes;
import dev.procession.ejb.store.Database;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells which process an event belongs to, from a copy of the catalog. A deployment on another node
 * shows here within a second. Any thread may call it.
 */
@Singleton
public class ProcessDirectory {

  private final Database database;
  private final Catalog catalog;
  private final Nodes nodes;
  private final Clock clock;
  private volatile @Nullable Copy copy;

  private record Copy(
      long taken,
      Map<String, ProcessState> byName,
      Map<Integer, ProcessState> byId,
      Map<String, String> claims,
      SetMultimap<Integer, Integer> readers) {}

  @Inject
  ProcessDirectory(Database database, Catalog catalog, Nodes nodes, Clock clock) {
    this.database = database;
    this.catalog = catalog;
    this.nodes = nodes;
    this.clock = clock;
  }

  /** The event's process, which is made if this is its first event. */
  public ProcessState processOf(Event event) {
    Copy known = current();
    String name = nameOf(event, known);
    ProcessState process = known.byName().get(name);
    if (process == null) {
      process = database.call(sql -> catalog.create(sql, name));
      forget();
    }
    return process;
  }

  /** The name of the event's process, which need not exist. */
  public String nameOf(Event event) {
    return nameOf(event, current());
  }

  private static String nameOf(Event event, Copy known) {
    String stated = event.process();
    return stated == null ? known.claims().getOrDefault(event.source(), event.source()) : stated;
  }

  public Collection<ProcessState> all() {
    return Collections.unmodifiableCollection(current().byId().values());
  }

  /** A process, unless it is deleted. */
  public Optional<ProcessState> find(int id) {
    return Optional.ofNullable(current().byId().get(id));
  }

  /** For each process, those whose links depend on its events: itself too, if it has links. */
  public SetMultimap<Integer, Integer> readers() {
    return Multimaps.unmodifiableSetMultimap(current().readers());
  }

  /** The process that claims each source, as of now. */
  public Map<String, String> claims() {
    return Map.copyOf(read().claims());
  }

  /** Returns once no node answers from a copy that is older than this call. */
  public void awaitFreshCopies() {
    forget();
    nodes.awaitFreshCopies();
  }

  /** Makes the next question go to the database. */
  synchronized void forget() {
    copy = null;
  }

  private Copy current() {
    Copy known = copy;
    return known != null && !clock.hasPassed(Nodes.CACHE_TIME, known.taken()) ? known : read();
  }

  private synchronized Copy read() {
    Copy fresh =
        new Copy(
            clock.nanos(),
            new HashMap<>(),
            new HashMap<>(),
            new HashMap<>(),
            HashMultimap.create());
    for (ProcessState process : database.call(catalog::all)) {
      fresh.byName().put(process.name(), process);
      fresh.byId().put(process.id(), process);
      process.newestModel().sources().forEach(source -> fresh.claims().put(source, process.name()));
    }
    for (ProcessState reader : fresh.byId().values()) {
      reader.linkSources().stream()
          .map(fresh.byName()::get)
          .filter(Objects::nonNull)
          .forEach(source -> fresh.readers().put(source.id(), reader.id()));
    }
    copy = fresh;
    return fresh;
  }
}
