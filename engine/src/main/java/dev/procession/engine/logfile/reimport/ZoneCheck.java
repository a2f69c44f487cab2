package dev.procession.engine.logfile.reimport;

import static dev.procession.engine.event.RejectionReasons.quoted;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.procession.api.Event;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.logfile.row.ImportOption;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import dev.procession.engine.logfile.row.RowEvents;
import dev.procession.engine.wording.Wording;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;

/**
 * Refuses a file whose rows a process holds already, read in another zone. A row's time is part of
 * its identity, so all of them would count twice.
 *
 * <p>The log does not say in which zone a row was read. So a sample of the file is read in every
 * zone, and compared with the stored events. A zone counts as that of the earlier import if more
 * rows match in it than in the new import's zone, and most rows that are old enough to be stored do
 * match. A file of hourly readings can match by chance, so one instance must also prove the zone:
 * see {@link SampledInstance#isProof}.
 *
 * <p>For one thread.
 */
public final class ZoneCheck {
  private static final Duration WIDEST_SHIFT = Duration.ofHours(26);

  /** Rows that reached the source late, or that have an offset, are not found in any zone. */
  private static final double LEAST_FOUND = 0.75;

  private final ImportOptions options;
  private final NavigableMap<Instant, ZoneId> modelZones;
  private final Map<String, SampledInstance> byInstance = new LinkedHashMap<>();

  private record SampledRow(String type, LocalDateTime written, Instant time) {}

  private record StoredRow(String type, Instant time) {}

  /**
   * Begins a check.
   *
   * @param sample events of the file, with times that were read in the zone of the options
   * @param modelZones the zone of each of the process's models, by when it was deployed
   */
  public ZoneCheck(
      List<Event> sample, ImportOptions options, NavigableMap<Instant, ZoneId> modelZones) {
    this.options = options;
    this.modelZones = modelZones;
    for (Event event : sample) {
      String instance = event.subject();
      Instant time = event.time();
      if (instance != null && time != null && event.source().equals(RowEvents.SOURCE)) {
        byInstance
            .computeIfAbsent(instance, SampledInstance::new)
            .sampled
            .add(new SampledRow(event.type(), LocalDateTime.ofInstant(time, options.zone()), time));
      }
    }
  }

  /** The instances whose stored events it must see. */
  public Set<String> instances() {
    return byInstance.keySet();
  }

  public void see(LoggedEvent stored) {
    if (stored.event().source().equals(RowEvents.SOURCE)) {
      requireNonNull(byInstance.get(stored.event().subject())).see(stored);
    }
  }

  /** Throws a {@link LogFileException} that names the earlier zone, if there is one. */
  public void finish() {
    List<SampledInstance> known =
        byInstance.values().stream().filter(rows -> rows.stored > 0).toList();
    if (known.stream().noneMatch(SampledInstance::hasShiftedRow)) {
      return;
    }
    Set<ZoneId> zones = new LinkedHashSet<>(modelZones.descendingMap().values());
    new TreeSet<>(ZoneId.getAvailableZoneIds()).forEach(name -> zones.add(ZoneId.of(name)));
    ZoneId best = options.zone();
    long most = found(known, best);
    for (ZoneId zone : zones) {
      long found = found(known, zone);
      if (found > most
          && found >= LEAST_FOUND * known.stream().mapToLong(rows -> rows.oldIn(zone)).sum()
          && known.stream().anyMatch(rows -> rows.isProof(zone))) {
        best = zone;
        most = found;
      }
    }
    for (SampledInstance rows : known) {
      for (SampledRow row : rows.foundIn(best)) {
        if (!row.time.equals(timeIn(best, row))) {
          throw refusal(rows.instance, row, best);
        }
      }
    }
  }

  private static long found(List<SampledInstance> known, ZoneId zone) {
    return known.stream().mapToLong(rows -> rows.foundIn(zone).size()).sum();
  }

  /** In the import's own zone a row keeps its time, also in an hour that the clocks repeat. */
  private Instant timeIn(ZoneId zone, SampledRow row) {
    return zone.equals(options.zone()) ? row.time : row.written.atZone(zone).toInstant();
  }

  private LogFileException refusal(String instance, SampledRow row, ZoneId earlier) {
    boolean named = modelZones.containsValue(earlier);
    return new LogFileException(
        "The process has these rows already, read in %s. In %s they would count twice: %s of the"
            + " instance %s is stored at %s, and would come again at %s. To add only the new"
            + " rows, give %s in %s. To move the stored times, delete the process and import again.",
        named
            ? "the zone " + earlier
            : "a zone that was then at UTC"
                + row.written.atZone(earlier).getOffset().getId().replace("Z", ""),
        options.zone(),
        quoted(row.type),
        quoted(instance),
        Wording.time(timeIn(earlier, row), ImportOptions.UTC),
        Wording.time(row.time, ImportOptions.UTC),
        named ? earlier : "that zone",
        options.name(ImportOption.ZONE));
  }

  private ZoneId modelZoneAt(Instant time) {
    Map.Entry<Instant, ZoneId> deployed = modelZones.floorEntry(time);
    return deployed == null ? ImportOptions.UTC : deployed.getValue();
  }

  /** The sampled rows of one instance, and those of its stored events that could be one of them. */
  private final class SampledInstance {
    private final String instance;
    private final List<SampledRow> sampled = new ArrayList<>();
    private final Map<StoredRow, Instant> received = new HashMap<>();
    private Instant latest = Instant.MIN;
    private long stored;

    SampledInstance(String instance) {
      this.instance = instance;
    }

    void see(LoggedEvent logged) {
      StoredRow event = new StoredRow(logged.event().type(), logged.time());
      stored++;
      latest = Comparators.max(latest, event.time);
      if (sampled.stream().anyMatch(row -> isNear(row, event))) {
        received.putIfAbsent(event, logged.received());
      }
    }

    /** Whether a row is not stored, while one like it is, some hours away. */
    boolean hasShiftedRow() {
      return sampled.stream()
          .filter(row -> !received.containsKey(new StoredRow(row.type, row.time)))
          .anyMatch(row -> received.keySet().stream().anyMatch(event -> isNear(row, event)));
    }

    List<SampledRow> foundIn(ZoneId zone) {
      return sampled.stream().filter(row -> received.containsKey(storedIn(zone, row))).toList();
    }

    long oldIn(ZoneId zone) {
      return sampled.stream().filter(row -> !timeIn(zone, row).isAfter(latest)).count();
    }

    /**
     * Whether rows of two different activities match in the zone. One activity is enough if this
     * was the model's zone when the row was stored, and either the model's zone has changed since
     * or every stored event matches.
     */
    boolean isProof(ZoneId zone) {
      List<SampledRow> found = foundIn(zone);
      Set<String> types = new HashSet<>();
      boolean wasDefault = false;
      for (SampledRow row : found) {
        types.add(row.type);
        wasDefault |= modelZoneAt(requireNonNull(received.get(storedIn(zone, row)))).equals(zone);
      }
      return types.size() > 1
          || (wasDefault && (!modelZoneAt(Instant.MAX).equals(zone) || found.size() == stored));
    }

    private StoredRow storedIn(ZoneId zone, SampledRow row) {
      return new StoredRow(row.type, timeIn(zone, row));
    }

    private static boolean isNear(SampledRow row, StoredRow event) {
      return row.type.equals(event.type)
          && Duration.between(row.time, event.time).abs().compareTo(WIDEST_SHIFT) <= 0;
    }
  }
}
