package dev.procession.engine.forecast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.procession.engine.event.LoggedEvent;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Chooses the instances to learn from or to test on, by a hash of their IDs. It never looks at
 * whether one has ended, since that would favour the quick ones.
 */
final class Sampling {
  private static final int EVENTS_A_PAGE = 5000;

  private Sampling() {}

  /**
   * Visits instances with about so many events in all, a page at a time and for as long as more are
   * wanted.
   */
  static void read(
      Past past,
      long events,
      BooleanSupplier goesOn,
      BiConsumer<Past.Entry, List<LoggedEvent>> visitor) {
    Iterator<Past.Entry> rest =
        past.instances().stream()
            .filter(each -> each.events() <= Forecaster.LARGEST)
            .map(
                each ->
                    Map.entry(Hashing.murmur3_128().hashString(each.id(), UTF_8).asLong(), each))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .iterator();
    for (long taken = 0; taken < events && rest.hasNext() && goesOn.getAsBoolean(); ) {
      Map<String, Past.Entry> page = new LinkedHashMap<>();
      for (long end = Math.min(events, taken + EVENTS_A_PAGE); taken < end && rest.hasNext(); ) {
        Past.Entry next = rest.next();
        page.put(next.id(), next);
        taken += next.events();
      }
      past.logs()
          .read(
              List.copyOf(page.keySet()),
              (id, log) -> visitor.accept(requireNonNull(page.get(id)), log));
    }
  }
}
