package dev.procession.web.map;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A sentence about where the most time goes, and the instances that it is about. */
public record Bottleneck(String subject, String text, MapLinks.Target target) {
  static @Nullable Bottleneck of(MapExcerpt excerpt, MapLinks links) {
    ProcessMap.Node node = excerpt.busiest();
    if (node != null) {
      return at(
          node.activity(),
          node.count(),
          node.medianWork(),
          node.averageWork(),
          links.activity(node.activity()));
    }
    MapExcerpt.Path path = excerpt.bottleneck();
    if (path == null) {
      return null;
    }
    ProcessMap.Edge edge = requireNonNull(path.edge());
    return new Bottleneck(
        path.title(),
        "has the most waiting in all. "
            + times(edge.count(), edge.medianWait(), edge.averageWait()),
        links.path(path));
  }

  /** At an activity, and not on the way between two. */
  public static Bottleneck at(
      String activity,
      long count,
      @Nullable BigDecimal median,
      @Nullable BigDecimal average,
      MapLinks.Target target) {
    return new Bottleneck(
        activity, "takes the most time in all. " + times(count, median, average), target);
  }

  private static String times(
      long count, @Nullable BigDecimal median, @Nullable BigDecimal average) {
    if (count == 1) {
      return "It happened only once, and took %s.".formatted(Wording.duration(average));
    }
    boolean skewed = requireNonNull(average).compareTo(requireNonNull(median).add(median)) > 0;
    return "It happened %s. The median is %s%s %s."
        .formatted(
            Wording.count(count, "time"),
            Wording.duration(median),
            skewed ? ", but slow cases raise the average to" : ", and the average",
            Wording.duration(average));
  }
}
