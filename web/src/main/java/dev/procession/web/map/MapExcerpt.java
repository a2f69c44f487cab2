package dev.procession.web.map;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.ProcessMap;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a map that is drawn: its commonest activities, the commonest paths that join each to
 * the start and to the end, the bottleneck, and a share of the other paths.
 *
 * @param paths commonest first
 * @param bottleneck the path with the most waiting in all, unless an activity has more work
 * @param busiest that activity, if there is one
 */
record MapExcerpt(
    List<ProcessMap.Node> nodes,
    List<Path> paths,
    @Nullable Path bottleneck,
    ProcessMap.@Nullable Node busiest) {
  /** No activity has a control character in its name. */
  static final String START = "\u0002";

  static final String END = "\u0003";

  /** With more activities, nobody can read a map and laying it out takes seconds. */
  static final int MOST_ACTIVITIES = 60;

  static final int MOST_EXTRA_PATHS = 150;

  /** An edge, or a way from the start or to the end, which has no waits. */
  record Path(String from, String to, long count, ProcessMap.@Nullable Edge edge) {
    BigDecimal totalWait() {
      return edge == null ? BigDecimal.ZERO : edge.totalWait();
    }

    Mark mark() {
      if (edge != null) {
        return new Mark(MapKind.EDGE, from, to);
      }
      return to.equals(END) ? Mark.of(MapKind.END, from) : Mark.of(MapKind.START, to);
    }

    String title() {
      if (edge != null) {
        return from + " → " + to;
      }
      return to.equals(END) ? "Last did " + from : "Began with " + to;
    }
  }

  /** The paths between activities. */
  List<ProcessMap.Edge> edges() {
    return paths.stream().map(Path::edge).filter(Objects::nonNull).toList();
  }

  /**
   * Chooses what to draw.
   *
   * @param percent the share to keep of the paths that are not needed to connect the activities
   * @param anyEnded whether any instance has ended. If so, a running instance's latest activity
   *     does not count as an end.
   */
  static MapExcerpt of(ProcessMap map, int activities, int percent, boolean anyEnded) {
    return of(map, activities, percent, anyEnded, path -> false);
  }

  /** The same with some paths that are drawn however rare they are. */
  static MapExcerpt of(
      ProcessMap map, int activities, int percent, boolean anyEnded, Predicate<Path> wanted) {
    List<ProcessMap.Node> nodes = map.nodes().stream().limit(activities).toList();
    List<Path> all = paths(map, nodes, anyEnded);
    Path slowest = all.stream().max(comparing(Path::totalWait)).orElse(null);
    ProcessMap.Node busiest = nodes.stream().max(comparing(MapExcerpt::work)).orElse(null);
    BigDecimal wait = slowest == null ? BigDecimal.ZERO : slowest.totalWait();
    boolean inWork = busiest != null && work(busiest).compareTo(wait) > 0;
    Path bottleneck = inWork || wait.signum() == 0 ? null : slowest;

    Set<Path> kept = new HashSet<>(all.stream().filter(wanted).toList());
    join(nodes, all, START, Path::from, Path::to, kept);
    join(nodes, all, END, Path::to, Path::from, kept);
    if (bottleneck != null) {
      kept.add(bottleneck);
    }
    List<Path> rest = all.stream().filter(path -> !kept.contains(path)).toList();
    kept.addAll(rest.subList(0, Math.min(rest.size(), MOST_EXTRA_PATHS) * percent / 100));
    return new MapExcerpt(
        nodes, all.stream().filter(kept::contains).toList(), bottleneck, inWork ? busiest : null);
  }

  private static BigDecimal work(ProcessMap.Node node) {
    return requireNonNullElse(node.work(), BigDecimal.ZERO);
  }

  private static List<Path> paths(ProcessMap map, List<ProcessMap.Node> nodes, boolean anyEnded) {
    Set<String> names = nodes.stream().map(ProcessMap.Node::activity).collect(toSet());
    List<Path> paths = new ArrayList<>();
    for (ProcessMap.Node node : nodes) {
      String name = node.activity();
      long ends = map.ends().getOrDefault(name, 0L) - (anyEnded ? node.standing() : 0);
      paths.add(new Path(START, name, map.starts().getOrDefault(name, 0L), null));
      paths.add(new Path(name, END, ends, null));
    }
    for (ProcessMap.Edge edge : map.edges()) {
      if (names.contains(edge.from()) && names.contains(edge.to())) {
        paths.add(new Path(edge.from(), edge.to(), edge.count(), edge));
      }
    }
    paths.removeIf(path -> path.count() <= 0);
    paths.sort(comparing(Path::count).reversed());
    return paths;
  }

  /** Grows a tree from one end, each time by the commonest path to an activity that it lacks. */
  private static void join(
      List<ProcessMap.Node> nodes,
      List<Path> paths,
      String root,
      Function<Path, String> near,
      Function<Path, String> far,
      Set<Path> kept) {
    Set<String> unreached = new LinkedHashSet<>(Lists.transform(nodes, ProcessMap.Node::activity));
    Set<String> reached = new HashSet<>(Set.of(root));
    while (!unreached.isEmpty()) {
      Optional<Path> next =
          paths.stream()
              .filter(
                  path -> reached.contains(near.apply(path)) && unreached.contains(far.apply(path)))
              .findFirst();
      next.ifPresent(kept::add);
      // Where the only ways lead through activities that are left out, a new tree begins.
      String activity = next.map(far).orElse(unreached.iterator().next());
      unreached.remove(activity);
      reached.add(activity);
    }
  }
}
