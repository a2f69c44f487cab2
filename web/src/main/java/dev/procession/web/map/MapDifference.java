package dev.procession.web.map;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.procession.ejb.analysis.Analysis;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares the maps of two sets of instances. It goes by the share of each set that did an activity
 * or took a path, so the sizes of the sets do not matter, nor does one instance that went round a
 * loop a thousand times.
 */
record MapDifference(Side chosen, Side others) implements Captions {
  /** What fewer than this share of each set did is left out, and no smaller gap is marked. */
  private static final double LEAST_SHARE = 0.01;

  private static final double LEAST_ODDS_RATIO = 1.5;

  /** Chance makes a gap of this many standard errors in about one comparison of 400. */
  private static final double LEAST_ERRORS = 3;

  private static final int FEWEST_INSTANCES = 5;
  private static final int MOST_MARKED_PATHS = 25;

  /** A share as a count in the united map. */
  private static final int WHOLE = 1_000_000;

  /** A set of instances, and how many of them count towards each mark. */
  record Side(long instances, Map<Mark, Long> reach) {
    static Side of(Analysis analysis, View view, boolean anyEnded) {
      Map<Mark, Long> reach = new HashMap<>(analysis.reach(view));
      if (anyEnded) {
        // Where instances end, a running one's latest activity is no end.
        reach.replaceAll(
            (mark, count) ->
                mark.kind() == MapKind.END
                    ? Math.max(0, count - reach.getOrDefault(Mark.of(MapKind.AT, mark.name()), 0L))
                    : count);
      }
      return new Side(analysis.count(), reach);
    }

    long count(Mark mark) {
      return reach.getOrDefault(mark, 0L);
    }

    double share(Mark mark) {
      return (double) count(mark) / (double) Math.max(1, instances);
    }

    /** Short enough for a label, and never rounded to none or to all. */
    String percent(Mark mark) {
      if (count(mark) > 0 && share(mark) < LEAST_SHARE) {
        return "<1%";
      }
      String percent = Wording.percent(count(mark), instances);
      return count(mark) < instances && percent.equals("100%") ? ">99%" : percent;
    }

    String words(Mark mark) {
      return "%s (%s of %s)"
          .formatted(percent(mark), Wording.number(count(mark)), Wording.number(instances));
    }
  }

  static MapDifference of(Analysis analysis, View view, boolean anyEnded) {
    return new MapDifference(
        Side.of(analysis, view, anyEnded),
        Side.of(analysis.of(analysis.filter().rest()), view, anyEnded));
  }

  /** The two maps as one, where each count is the larger of the two shares. It has no times. */
  ProcessMap union() {
    List<ProcessMap.Row> rows = new ArrayList<>();
    for (Mark mark : marks().filter(each -> each.kind() != MapKind.AT).toList()) {
      long weight = (long) Math.ceil(largerShare(mark) * WHOLE);
      rows.add(
          new ProcessMap.Row(
              mark.kind().kind(), mark.name(), mark.target(), weight, 0, BigDecimal.ZERO, null));
    }
    return ProcessMap.of(View.EVENTS, rows);
  }

  /** How many activities of the union are common enough to be drawn unasked. */
  int commonActivities() {
    return (int)
        marks()
            .filter(mark -> mark.kind() == MapKind.ACTIVITY && largerShare(mark) >= LEAST_SHARE)
            .count();
  }

  /** The part of the union to draw, with the paths that differ most. */
  MapExcerpt excerpt(int activities, int percent) {
    Set<Mark> marked =
        marks()
            .filter(mark -> mark.kind() != MapKind.ACTIVITY && mark.kind() != MapKind.AT)
            .filter(mark -> direction(mark) != 0)
            .sorted(
                comparingDouble((Mark mark) -> -Math.abs(gap(mark))).thenComparing(Mark::toString))
            .limit(MOST_MARKED_PATHS)
            .collect(toSet());
    return MapExcerpt.of(union(), activities, percent, false, path -> marked.contains(path.mark()));
  }

  boolean marksAnyOf(MapExcerpt excerpt) {
    return Stream.concat(
            excerpt.nodes().stream().map(node -> Mark.of(MapKind.ACTIVITY, node.activity())),
            excerpt.paths().stream().map(MapExcerpt.Path::mark))
        .anyMatch(mark -> direction(mark) != 0);
  }

  /** 1 if it is clearly commoner among the chosen, -1 if among the others, and otherwise 0. */
  int direction(Mark mark) {
    boolean more = gap(mark) > 0;
    Side high = more ? chosen : others;
    Side low = more ? others : chosen;
    double gap = Math.abs(gap(mark));
    double pooled =
        (double) (high.count(mark) + low.count(mark)) / (double) (high.instances + low.instances);
    double error = Math.sqrt(pooled * (1 - pooled) * (1.0 / high.instances + 1.0 / low.instances));
    // The standard error flatters a tiny set, whose one instance may be its whole share.
    boolean enough =
        Math.min(high.instances, low.instances) >= FEWEST_INSTANCES
            && high.count(mark) >= FEWEST_INSTANCES
            && low.instances - low.count(mark) >= FEWEST_INSTANCES;
    boolean large =
        gap >= LEAST_SHARE
            && high.share(mark) * (1 - low.share(mark))
                >= LEAST_ODDS_RATIO * low.share(mark) * (1 - high.share(mark));
    if (!enough || !large || gap < LEAST_ERRORS * error) {
      return 0;
    }
    return more ? 1 : -1;
  }

  @Override
  public Caption of(ProcessMap.Node node) {
    return caption(Mark.of(MapKind.ACTIVITY, node.activity()), true);
  }

  @Override
  public Caption of(MapExcerpt.Path path) {
    return caption(path.mark(), false);
  }

  @Override
  public int labelWidth() {
    return 116;
  }

  private Caption caption(Mark mark, boolean alwaysWritten) {
    String both = chosen.percent(mark) + " vs " + others.percent(mark);
    String detail =
        "These instances: %s.\nThe others: %s.".formatted(chosen.words(mark), others.words(mark));
    return switch (direction(mark)) {
      case 1 -> new Caption("▲ " + both, detail, "more");
      case -1 -> new Caption("▼ " + both, detail, "less");
      default -> new Caption(alwaysWritten ? both : "", detail + "\nNo clear difference.", "alike");
    };
  }

  private Stream<Mark> marks() {
    return Sets.union(chosen.reach.keySet(), others.reach.keySet()).stream();
  }

  private double gap(Mark mark) {
    return chosen.share(mark) - others.share(mark);
  }

  private double largerShare(Mark mark) {
    return Math.max(chosen.share(mark), others.share(mark));
  }
}
