package dev.procession.ejb.intake;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultiset;
import dev.procession.api.Event;
import dev.procession.ejb.catalog.ProcessDirectory;
import dev.procession.ejb.catalog.ProcessState;
import dev.procession.ejb.catalog.Programs;
import dev.procession.ejb.log.Duplicates;
import dev.procession.ejb.log.EventLog;
import dev.procession.ejb.log.InstanceKey;
import dev.procession.ejb.log.PendingRows;
import dev.procession.ejb.monitor.Channels;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.store.Sql;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.work.Admission;
import dev.procession.ejb.work.ContextWakeups;
import dev.procession.ejb.work.Leases;
import dev.procession.ejb.work.Meters;
import dev.procession.ejb.work.Scheduler.Stored;
import dev.procession.ejb.work.Watermark;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.DefinitionEvent;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.monitor.Arrivals;
import dev.procession.engine.monitor.Input;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one way into the log. It makes events durable, and then hands them to {@link Leases} to be
 * applied. Any thread may call it. While the database is away it throws an {@link
 * UnavailableException}.
 */
@Dependent
public class Intake {
  private final StoreCheck stores;
  private final ProcessDirectory directory;
  private final DefinitionIntake definitions;
  private final Admission admission;
  private final Leases leases;
  private final Programs programs;
  private final ContextWakeups contexts;
  private final Watermark watermark;
  private final Meters meters;
  private final Clock clock;

  /**
   * What a transaction has stored.
   *
   * @param leased the events that this node is to hold, by their pending row
   */
  private record Appended(Map<Long, Stored> leased, boolean published) {}

  @Inject
  Intake(
      StoreCheck stores,
      ProcessDirectory directory,
      DefinitionIntake definitions,
      Admission admission,
      Leases leases,
      Programs programs,
      ContextWakeups contexts,
      Watermark watermark,
      Meters meters,
      Clock clock) {
    this.stores = stores;
    this.directory = directory;
    this.definitions = definitions;
    this.admission = admission;
    this.leases = leases;
    this.programs = programs;
    this.contexts = contexts;
    this.watermark = watermark;
    this.meters = meters;
    this.clock = clock;
  }

  /**
   * Stores the events unless one of them is bad, and returns once they are durable.
   *
   * @throws InvalidEventException naming the first that cannot be taken
   */
  public void store(List<Event> events) {
    store(events, null);
  }

  /**
   * Like {@link #store(List)}. An event that names no instance belongs to the one that the message
   * group names.
   */
  void store(List<Event> events, @Nullable String group) {
    // All are checked before any is addressed, which may create its process.
    eachNamed(events, event -> check(event, group));
    List<AddressedEvent> addressed = new ArrayList<>();
    Instant unstamped = watermark.forUnstamped();
    if (events.size() > CloudEvents.MOST_HELD) {
      // The limit on processes must refuse before the first part is stored.
      eachNamed(events, event -> address(event, group, unstamped));
    }
    eachNamed(
        events, event -> collect(address(event, group, unstamped), addressed, clock.instant()));
    append(addressed, clock.instant(), sql -> {});
  }

  /**
   * Adds an event to those that are to be appended. Where these are many, it appends them first.
   */
  void collect(AddressedEvent event, List<AddressedEvent> events, Instant sent) {
    if (events.size() == CloudEvents.MOST_HELD) {
      append(events, sent, sql -> {});
      events.clear();
    }
    events.add(event);
  }

  /**
   * Finds an event's receiver.
   *
   * @param sent what the clock of a context reads when it takes the event
   */
  AddressedEvent address(Event event, @Nullable String group, Instant sent) {
    if (DefinitionEvent.is(event)) {
      return definitions.address(event);
    }
    String channel = event.channel();
    if (channel != null) {
      Input.Arrival arrival = arrivalOf(event, sent);
      return new AddressedEvent.ToChannel(
          new Channels.Publication(channel, "", group, event, sent, arrivals -> arrival));
    }
    String instance = instanceOf(event, group);
    ProcessState process = directory.processOf(event);
    process.newestModel().retention().check(event, clock);
    return new AddressedEvent.ToInstance(
        new EventLog.Entry(new InstanceKey(process.id(), instance), event),
        process.newestModel(),
        group,
        sent);
  }

  /**
   * In one transaction, appends instances' events to the log with a pending row for each process,
   * and queues all events for the contexts and chains that hear their channel. It first waits a
   * moment for memory. An exported copy of an event that a link brings counts as a duplicate.
   * Definitions are stored ahead of all that.
   *
   * @param sent when the earliest of them was sent
   */
  void append(List<AddressedEvent> all, Instant sent, Consumer<Sql> also) {
    List<AddressedEvent.ToCatalog> forCatalog = new ArrayList<>();
    List<AddressedEvent.Published> events = new ArrayList<>(all.size());
    Multiset<Integer> copies = TreeMultiset.create();
    for (AddressedEvent each : all) {
      if (each instanceof AddressedEvent.ToInstance own
          && own.model().links().isCopy(own.entry().event())) {
        copies.add(own.entry().key().processId());
      } else if (each instanceof AddressedEvent.ToCatalog definition) {
        forCatalog.add(definition);
      } else {
        events.add((AddressedEvent.Published) each);
      }
    }
    definitions.store(forCatalog);

    List<AddressedEvent.ToInstance> forLog = new ArrayList<>(events.size());
    Iterables.filter(events, AddressedEvent.ToInstance.class).forEach(forLog::add);
    Set<Integer> processes =
        forLog.stream()
            .map(event -> event.entry().key().processId())
            .collect(toCollection(HashSet::new));
    SetMultimap<Integer, Integer> readers =
        processes.isEmpty() ? ImmutableSetMultimap.of() : directory.readers();
    List.copyOf(processes).forEach(process -> processes.addAll(readers.get(process)));
    Set<Integer> deferred = admission.awaitSpace(processes);
    Appended appended =
        stores.store(
            sql -> {
              also.accept(sql);
              copies.forEachEntry((process, count) -> new Duplicates(sql, process).count(count));
              boolean published = publish(sql, events);
              return new Appended(
                  forLog.isEmpty() ? Map.of() : log(sql, forLog, sent, readers, deferred),
                  published);
            });
    meters.stored(events.size());
    if (appended.published()) {
      contexts.wakeUp();
    }
    appended.leased().forEach(leases::apply);
  }

  /** A process with links gets one row for its own events and for those of the linked processes. */
  private Map<Long, Stored> log(
      Sql sql,
      List<AddressedEvent.ToInstance> events,
      Instant sent,
      SetMultimap<Integer, Integer> readers,
      Set<Integer> deferred) {
    // The log keeps microseconds, and an event must read the same from there as it does now.
    Instant received = clock.instant().truncatedTo(ChronoUnit.MICROS);
    List<LoggedEvent> logged =
        new EventLog(sql)
            .append(events.stream().map(AddressedEvent.ToInstance::entry).toList(), received);
    Map<Integer, Stored> byProcess = new LinkedHashMap<>();
    for (int i = 0; i < logged.size(); i++) {
      AddressedEvent.ToInstance event = events.get(i);
      InstanceKey key = event.entry().key();
      Map.Entry<InstanceKey, LoggedEvent> entry = Map.entry(key, logged.get(i));
      if (!readers.containsEntry(key.processId(), key.processId())) {
        byProcess
            .computeIfAbsent(
                key.processId(),
                process -> new Stored(process, event.model(), new ArrayList<>(), sent, false))
            .events()
            .add(entry);
      }
      if (readers.containsKey(key.processId())) {
        for (int reader : readers.get(key.processId())) {
          // The router goes by the model that it finds, and not by this one.
          byProcess
              .computeIfAbsent(
                  reader,
                  process -> new Stored(process, event.model(), new ArrayList<>(), sent, true))
              .events()
              .add(entry);
        }
      }
    }
    Map<Long, Stored> leased = new LinkedHashMap<>();
    for (Stored stored : byProcess.values()) {
      int process = stored.process();
      Set<InstanceKey> instances = stored.events().stream().map(Map.Entry::getKey).collect(toSet());
      boolean isHeld = !deferred.contains(process);
      long row =
          new PendingRows(sql)
              .addEvents(
                  process,
                  instances,
                  logged,
                  stored.events().size(),
                  sent,
                  readers.get(process),
                  isHeld);
      if (isHeld) {
        leased.put(row, stored);
      }
    }
    return leased;
  }

  /** Returns whether anything hears any of the events. Where none does, that is one statement. */
  private boolean publish(Sql sql, List<AddressedEvent.Published> events) {
    Channels channels = new Channels(sql, programs);
    Set<String> subscribed =
        channels.heardAmong(
            events.stream().map(AddressedEvent.Published::channel).collect(toSet()));
    if (!subscribed.isEmpty()) {
      channels.publish(
          events.stream()
              .filter(event -> subscribed.contains(event.channel()))
              .map(AddressedEvent.Published::message)
              .toList(),
          clock.instant());
    }
    return !subscribed.isEmpty();
  }

  private void check(Event event, @Nullable String group) {
    if (DefinitionEvent.is(event)) {
      definitions.address(event);
    } else if (event.channel() == null) {
      instanceOf(event, group);
    } else {
      arrivalOf(event, clock.instant());
    }
  }

  private Input.Arrival arrivalOf(Event event, Instant sent) {
    Limits.check(event);
    return new Arrivals(programs.library())
        .ofChannel(event, requireNonNullElse(event.time(), sent));
  }

  private static String instanceOf(Event event, @Nullable String group) {
    Limits.check(event);
    String stated = CloudEvents.instanceOf(event);
    String instance = stated == null ? group : stated;
    if (instance == null || instance.isEmpty()) {
      throw new InvalidEventException(
          "Expected the instance ID in 'subject', 'partitionkey' or JMSXGroupID, but found none");
    }
    Limits.checkName("instance ID", instance);
    return instance;
  }

  private static void eachNamed(List<Event> events, Consumer<Event> action) {
    int index = 0;
    for (Event event : events) {
      try {
        action.accept(event);
      } catch (InvalidEventException e) {
        throw e.at(index, event.id());
      }
      index++;
    }
  }
}
