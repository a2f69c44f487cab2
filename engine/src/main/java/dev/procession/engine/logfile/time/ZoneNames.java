package dev.procession.engine.logfile.time;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the abbreviation of a zone means. It names an offset: EST is five hours behind UTC on any
 * day. java.time takes it for some region that uses it, and so reads BST as Bougainville's time.
 */
final class ZoneNames {
  private static final long DAY = 86_400;
  private static final Set<String> UNIVERSAL = Set.of("Z", "UT", "UTC", "GMT");

  /** The usual meanings, which hold unless the user's own zone has the same abbreviation. */
  private static final Map<String, String> CUSTOMARY =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "WET=Z WEST=+01 CET=+01 CEST=+02 MET=+01 MEST=+02 MEZ=+01 MESZ=+02 EET=+02 EEST=+03"
                  + " EST=-05 EDT=-04 CDT=-05 MST=-07 MDT=-06 PST=-08 PDT=-07 AKST=-09 AKDT=-08"
                  + " HST=-10 ET=America/New_York CT=America/Chicago MT=America/Denver"
                  + " PT=America/Los_Angeles");

  /** The zones that use each abbreviation. Loading their names takes a moment. */
  private static final Supplier<ImmutableListMultimap<String, Use>> USES =
      Suppliers.memoize(ZoneNames::uses);

  private ZoneNames() {}

  /** A zone's standard time or its summer time. */
  private record Use(ZoneId zone, boolean summer) {
    /** Null for the summer time of a zone that keeps none in that year. */
    @Nullable ZoneOffset offsetNear(Instant time) {
      ZoneRules rules = zone.getRules();
      if (!summer) {
        return rules.getStandardOffset(time);
      }
      if (rules.isDaylightSavings(time)) {
        return rules.getOffset(time);
      }
      ZoneOffsetTransition change = rules.nextTransition(time.minusSeconds(DAY));
      return change != null
              && change.getInstant().isBefore(time.plusSeconds(366 * DAY))
              && rules.isDaylightSavings(change.getInstant().minusSeconds(change.isGap() ? 0 : 1))
          ? (change.isGap() ? change.getOffsetAfter() : change.getOffsetBefore())
          : null;
    }
  }

  static boolean isAbbreviation(String word) {
    String name = Ascii.toUpperCase(word);
    return UNIVERSAL.contains(name) || CUSTOMARY.containsKey(name) || USES.get().containsKey(name);
  }

  /**
   * The meaning of an abbreviation at a time: the one that it has in the user's zone, or else its
   * only or its customary one.
   *
   * @throws AmbiguousZoneException if that leaves several
   */
  static ZoneId resolve(String abbreviation, LocalDateTime local, ZoneId users) {
    String name = Ascii.toUpperCase(abbreviation);
    if (UNIVERSAL.contains(name)) {
      return ZoneOffset.UTC;
    }
    Instant time = local.toInstant(ZoneOffset.UTC);
    List<Use> uses = USES.get().get(name);
    for (Use use : uses) {
      ZoneOffset own = use.zone.equals(users) ? use.offsetNear(time) : null;
      if (own != null) {
        return own;
      }
    }
    String customary = CUSTOMARY.get(name);
    if (customary != null) {
      return ZoneId.of(customary);
    }
    TreeSet<ZoneOffset> offsets = new TreeSet<>();
    for (Use use : uses) {
      ZoneOffset offset = use.offsetNear(time);
      if (offset != null) {
        offsets.add(offset);
      }
    }
    if (users instanceof ZoneOffset named && offsets.contains(named)) {
      return named;
    }
    if (offsets.size() == 1) {
      return offsets.first();
    }
    throw new AmbiguousZoneException(
        name,
        offsets.isEmpty()
            ? "any offset, since no zone used it then"
            : offsets.stream().map(ZoneOffset::toString).collect(joining(" or ")));
  }

  private static ImmutableListMultimap<String, Use> uses() {
    ImmutableListMultimap.Builder<String, Use> uses = ImmutableListMultimap.builder();
    for (String id : ZoneId.getAvailableZoneIds()) {
      for (boolean summer : List.of(false, true)) {
        String name = TimeZone.getTimeZone(id).getDisplayName(summer, TimeZone.SHORT, Locale.US);
        uses.put(Ascii.toUpperCase(name), new Use(ZoneId.of(id), summer));
      }
    }
    return uses.build();
  }
}
