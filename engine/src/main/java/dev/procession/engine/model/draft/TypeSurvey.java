package dev.procession.engine.model.draft;

import static com.google.common.base.Strings.nullToEmpty;

import com.google.common.base.Ascii;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import dev.procession.api.Event;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a process's event types, and those among them that usually come last. */
final class TypeSurvey {
  private static final int MAX_TYPES = 200;

  /** Of more instances than this, the one that has been silent longest is taken to be over. */
  private static final int MAX_REMEMBERED = 20_000;

  private static final double USUALLY = 0.8;

  /** The lifecycles of XES that come before a run's end. */
  private static final Set<String> UNDER_WAY =
      Set.of("schedule", "assign", "reassign", "start", "suspend", "resume");

  private record Last(String type, @Nullable Instant time, boolean underWay) {}

  private final Multiset<String> types = LinkedHashMultiset.create();
  private final Multiset<String> underWay = LinkedHashMultiset.create();
  private final Multiset<String> lastOfForgotten = LinkedHashMultiset.create();
  private final Map<@Nullable String, Last> lastEvents = new LinkedHashMap<>(16, 0.75f, true);

  void add(Event event) {
    boolean unfinished = UNDER_WAY.contains(Ascii.toLowerCase(nullToEmpty(event.lifecycle())));
    if (types.contains(event.type())
        || (types.elementSet().size() < MAX_TYPES && !event.type().isBlank())) {
      types.add(event.type());
      underWay.add(event.type(), unfinished ? 1 : 0);
    }
    Last last = lastEvents.get(event.subject());
    Instant time = event.time();
    if (last == null || last.time == null || time == null || !time.isBefore(last.time)) {
      lastEvents.put(event.subject(), new Last(event.type(), time, unfinished));
    }
    if (lastEvents.size() > MAX_REMEMBERED) {
      var eldest = lastEvents.values().iterator();
      Last forgotten = eldest.next();
      eldest.remove();
      if (!forgotten.underWay && types.contains(forgotten.type)) {
        lastOfForgotten.add(forgotten.type);
      }
    }
  }

  /** In the order of their first appearance. */
  Set<String> types() {
    return types.elementSet();
  }

  /** Whether some events of the type have a lifecycle such as {@code start}. */
  boolean hasUnfinishedSteps(String type) {
    return underWay.contains(type);
  }

  List<String> likelyEnds() {
    Multiset<String> last = LinkedHashMultiset.create(lastOfForgotten);
    lastEvents.values().stream()
        .filter(each -> !each.underWay)
        .forEach(each -> last.add(each.type));
    return types().stream()
        .filter(last::contains)
        .filter(type -> last.count(type) >= USUALLY * (types.count(type) - underWay.count(type)))
        .toList();
  }
}
