package dev.procession.web.bpmn;

import static java.util.Comparator.comparing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import dev.procession.engine.bpmn.Artifact;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.FlowNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Moves the nodes of a layout into their lanes. Each keeps its distance from the left, and each
 * lane gets as many rows as its nodes need. For one use.
 */
final class LaneLayout {
  private static final double GAP = 26;
  private static final int DEEPEST = 10;

  private final ListMultimap<String, Artifact> lanes;
  private final FlowOrder order;
  private final Arrangement free;
  private final Arrangement result = new Arrangement();
  private final ListMultimap<String, String> members = ArrayListMultimap.create();
  private final SetMultimap<String, String> successors = HashMultimap.create();
  private final Map<String, Integer> depths = new LinkedHashMap<>();

  /** The lanes are by the ID of their owners. */
  LaneLayout(ListMultimap<String, Artifact> lanes, FlowOrder order, Arrangement free) {
    this.lanes = lanes;
    this.order = order;
    this.free = free;
    order.flows().forEach(flow -> successors.put(flow.source(), flow.target()));
  }

  /** The lines are left for {@link Scene} to find. */
  Arrangement arrange(String owner) {
    List<Artifact> all = new ArrayList<>();
    collect(owner, 0, all);
    Map<String, String> laneOf = new HashMap<>();
    all.forEach(lane -> lane.members().forEach(member -> laneOf.put(member, lane.id())));
    // A node that no lane lists stays with the one before it.
    String lane = all.get(0).id();
    for (FlowNode node : order.nodes()) {
      lane = laneOf.getOrDefault(node.id(), lane);
      members.put(lane, node.id());
    }
    double left = (Collections.max(depths.values()) + 1) * ArtifactStrokes.HEADER + 2 * GAP;
    double right = left + free.extent().right() + 2 * GAP;
    stack(owner, 0, 0, left, right);
    return result;
  }

  private void collect(String owner, int depth, List<Artifact> all) {
    for (Artifact lane : lanes.get(owner)) {
      if (depth < DEEPEST && depths.putIfAbsent(lane.id(), depth) == null) {
        all.add(lane);
        collect(lane.id(), depth + 1, all);
      }
    }
  }

  /** Returns the lower edge of the last lane. */
  private double stack(String owner, int depth, double top, double left, double right) {
    double y = top;
    for (Artifact lane : lanes.get(owner)) {
      if (depths.remove(lane.id(), depth)) {
        double bottom = stack(lane.id(), depth + 1, y, left, right);
        if (bottom == y || members.containsKey(lane.id())) {
          bottom = fill(members.get(lane.id()), left, bottom);
        }
        double x = depth * ArtifactStrokes.HEADER;
        result.shapes().put(lane.id(), new Bounds(x, y, right - x, bottom - y));
        y = bottom;
      }
    }
    return y;
  }

  private double fill(List<String> ids, double left, double top) {
    List<List<String>> rows = rows(ids);
    double y = top + GAP / 2;
    for (List<String> row : rows) {
      double height = row.stream().mapToDouble(id -> free.shape(id).height()).reduce(76, Math::max);
      for (String id : row) {
        Bounds box = free.shape(id);
        result.shapes().put(id, box.moved(left, y + GAP + height / 2 - box.centre().y()));
      }
      boolean hasEvents = row.stream().anyMatch(id -> !order.attachedTo(id).isEmpty());
      y += height + 2 * GAP + (hasEvents ? 36 : 0);
    }
    return Math.max(y + GAP / 2, top + 100);
  }

  /** A node goes on in the row of one that leads to it, or else takes a row that is done with. */
  private List<List<String>> rows(List<String> ids) {
    List<List<String>> rows = new ArrayList<>();
    Set<String> waiting = new HashSet<>(ids);
    Comparator<String> fromTop = comparing(id -> free.shape(id).y());
    for (String id :
        ids.stream()
            .sorted(comparing((String id) -> free.shape(id).x()).thenComparing(fromTop))
            .toList()) {
      waiting.remove(id);
      List<List<String>> open =
          rows.stream()
              .filter(row -> free.shape(row.get(row.size() - 1)).right() + 30 < free.shape(id).x())
              .toList();
      Optional<List<String>> chosen =
          Stream.concat(
                  open.stream().filter(row -> next(row).contains(id)),
                  open.stream().filter(row -> next(row).stream().noneMatch(waiting::contains)))
              .findFirst();
      chosen.ifPresentOrElse(row -> row.add(id), () -> rows.add(Lists.newArrayList(id)));
    }
    return rows;
  }

  private Set<String> next(List<String> row) {
    return successors.get(row.get(row.size() - 1));
  }
}
