package dev.procession.engine.conformance;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How many deviations are certain from a point of a search on. It never gives too many, so the
 * search stays exact, and it spares that search the orders of parallel branches. For one thread.
 */
final class DeviationsAhead {
  private static final int ENDLESS = 1 << 20;

  private final Net net;
  private final List<NetTransition> order;
  private final List<StepLabel> labels;
  private final boolean whole;

  /** For each position, how many steps of each label are left. */
  private final int[][] left;

  /** For each transition, the labels whose steps it can take. */
  private final ListMultimap<NetTransition, Integer> takenBy = ArrayListMultimap.create();

  private final Map<Marking, Outlook> outlooks = new HashMap<>();

  /**
   * What a marking allows and demands.
   *
   * @param room for each label, how many of its steps can still fit
   * @param due for each task that must fire, the labels whose steps it can take
   * @param missing how many tasks must fire and have no step at all
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Outlook(int[] room, List<int[]> due, int missing) {}

  DeviationsAhead(Net net, List<NetTransition> order, List<StepLabel> steps, boolean whole) {
    this.net = net;
    this.order = order;
    this.whole = whole;
    labels = steps.stream().distinct().toList();
    for (int label = 0; label < labels.size(); label++) {
      for (NetTransition each : labels.get(label).transitions) {
        takenBy.put(each, label);
      }
    }
    left = new int[steps.size() + 1][];
    left[steps.size()] = new int[labels.size()];
    for (int position = steps.size() - 1; position >= 0; position--) {
      left[position] = left[position + 1].clone();
      left[position][labels.indexOf(steps.get(position))]++;
    }
  }

  /** How many different ones it has been asked about. */
  int markings() {
    return outlooks.size();
  }

  int from(Marking marking, int position) {
    Outlook outlook = outlooks.computeIfAbsent(marking, this::outlook);
    int[] steps = left[position];
    int certain = outlook.missing();
    for (int label = 0; label < steps.length; label++) {
      certain += Math.max(0, steps[label] - outlook.room()[label]);
    }
    for (int[] task : outlook.due()) {
      int available = 0;
      for (int label : task) {
        available += steps[label];
      }
      certain += available == 0 ? 1 : 0;
    }
    return certain;
  }

  private Outlook outlook(Marking marking) {
    int[] firings = mostFirings(marking);
    int[] room = new int[labels.size()];
    for (int label = 0; label < room.length; label++) {
      for (NetTransition each : labels.get(label).transitions) {
        room[label] = Math.min(ENDLESS, room[label] + firings[each.number]);
      }
    }
    List<int[]> due = new ArrayList<>();
    int missing = 0;
    for (NetTransition task : whole ? dueTasks(marking) : List.<NetTransition>of()) {
      int[] own = Ints.toArray(takenBy.get(task));
      if (own.length == 0) {
        missing++;
      } else {
        due.add(own);
      }
    }
    return new Outlook(room, due, missing);
  }

  /** Lets every token flow into all transitions that it could reach. */
  private int[] mostFirings(Marking marking) {
    int[] supply = new int[net.places.size()];
    BitSet ahead = new BitSet();
    for (int index = 0; index < marking.size(); index++) {
      supply[marking.place(index)] = marking.count(index);
      for (NetTransition next : net.arcs.consumers(marking.place(index))) {
        ahead.set(next.number);
        ahead.or(net.arcs.followers(next));
      }
    }
    int[] firings = new int[order.size()];
    for (NetTransition each : order) {
      if (ahead.get(each.number)) {
        firings[each.number] = net.arcs.isInLoop(each) ? ENDLESS : mostFirings(each, supply);
        for (int place : each.gives) {
          supply[place] = Math.min(ENDLESS, supply[place] + firings[each.number]);
        }
      }
    }
    return firings;
  }

  private int mostFirings(NetTransition transition, int[] supply) {
    int most = transition.takesAny ? 0 : ENDLESS;
    for (int place : transition.takes) {
      int tokens =
          supply[place] > 0 && net.places.get(place).isEndless(supply[place])
              ? ENDLESS
              : supply[place];
      most = transition.takesAny ? Math.min(ENDLESS, most + tokens) : Math.min(most, tokens);
    }
    return most;
  }

  /** The tasks on the ways that tokens must go, since nothing else can remove them. */
  private List<NetTransition> dueTasks(Marking marking) {
    List<NetTransition> tasks = new ArrayList<>();
    BitSet seen = new BitSet();
    Deque<Integer> open = new ArrayDeque<>();
    for (int index = 0; index < marking.size(); index++) {
      open.add(marking.place(index));
    }
    for (Integer place = open.poll(); place != null; place = open.poll()) {
      List<NetTransition> removers = net.arcs.removers(place);
      if (net.places.get(place).isPermit()
          || removers.size() != 1
          || seen.get(removers.get(0).number)) {
        continue;
      }
      NetTransition only = removers.get(0);
      seen.set(only.number);
      open.addAll(Ints.asList(only.gives));
      if (only.recorded == NetTransition.Recorded.ALWAYS) {
        tasks.add(only);
      }
    }
    return tasks;
  }
}
