package dev.procession.engine.instance;

import dev.procession.api.Event;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.model.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that is logged for one instance: its events less duplicates, as operators repaired them. */
public final class History {
  /** Why an instance that {@link #isTooLarge} cannot be run or shown. */
  public static final String TOO_LARGE =
      "Its events are over the limit of a quarter of the server's heap; see serve --heap";

  private boolean tooLarge;

  private final List<LoggedEvent> events = new ArrayList<>();
  private final List<Long> duplicates = new ArrayList<>();
  private final Set<Long> skipped = new HashSet<>();

  /** An operator's repair of one event. With no replacement, the event is skipped. */
  public record Repair(Identity event, @Nullable Event replacement) {}

  /** Gathers one instance's log, and drops it once it exceeds a size. For one thread. */
  public static final class Builder {
    private final List<LoggedEvent> log = new ArrayList<>();
    private long bytesLeft;

    public Builder(long mostBytes) {
      bytesLeft = mostBytes;
    }

    public void add(LoggedEvent event) {
      bytesLeft -= event.weight();
      if (bytesLeft < 0) {
        log.clear();
      } else {
        log.add(event);
      }
    }

    public History finish(List<Repair> repairs) {
      History history = new History(log, repairs);
      history.tooLarge = bytesLeft < 0;
      return history;
    }
  }

  /**
   * Sorts out a log.
   *
   * @param log in order of position, so that of two duplicates the first stored wins
   * @param repairs oldest first, so that an event's latest repair wins
   */
  public History(List<LoggedEvent> log, List<Repair> repairs) {
    Map<Identity, Repair> latest = new HashMap<>();
    repairs.forEach(repair -> latest.put(repair.event(), repair));
    Set<Identity> seen = new HashSet<>();
    for (LoggedEvent logged : log) {
      Identity identity = Identity.of(logged.event());
      if (seen.add(identity)) {
        add(logged, latest.get(identity));
      } else {
        duplicates.add(logged.position());
      }
    }
  }

  private void add(LoggedEvent logged, @Nullable Repair repair) {
    Event replacement = repair == null ? null : repair.replacement();
    if (repair != null && replacement == null) {
      skipped.add(logged.position());
    }
    events.add(replacement == null ? logged : replace(logged, replacement));
  }

  /**
   * Keeps the old identity and instance, and the old time and sequence unless new ones are given.
   */
  private static LoggedEvent replace(LoggedEvent logged, Event replacement) {
    Event old = logged.event();
    Event event =
        replacement
            .copyAs(old.source(), old.id())
            .process(old.process())
            .subject(old.subject())
            .time(replacement.time() == null ? old.time() : replacement.time())
            .instanceSeq(
                replacement.instanceSeq() == null ? old.instanceSeq() : replacement.instanceSeq())
            .build();
    return new LoggedEvent(logged.position(), logged.received(), event);
  }

  /** Whether the log did not fit in memory, so that this holds none of it. */
  public boolean isTooLarge() {
    return tooLarge;
  }

  /** The events that count, in a model's order. */
  public List<LoggedEvent> timeline(Order order) {
    return inOrder(order).stream().filter(event -> !isSkipped(event)).toList();
  }

  /** The timeline with its skipped events, which still fill their place in a sequence. */
  List<LoggedEvent> inOrder(Order order) {
    return events.stream().sorted(SortKey.eventOrder(order)).toList();
  }

  boolean isSkipped(LoggedEvent event) {
    return skipped.contains(event.position());
  }

  /** The positions of the events that repeat an earlier one's identity. */
  List<Long> duplicates() {
    return duplicates;
  }
}
