package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What leads to what in a {@link Net}, whatever its tokens. Immutable. */
final class NetArcs {
  private final List<NetTransition> transitions;
  private final List<List<NetTransition>> producers = new ArrayList<>();
  private final List<List<NetTransition>> consumers = new ArrayList<>();
  private final List<List<NetTransition>> removers = new ArrayList<>();
  private final List<List<NetTransition>> rivals = new ArrayList<>();
  private final Map<Integer, BitSet> upstream = new HashMap<>();

  /** For each transition, those that can follow it after any number of others. */
  private final BitSet[] followers;

  NetArcs(int places, List<NetTransition> transitions, List<NetScope> scopes) {
    this.transitions = transitions;
    followers = new BitSet[transitions.size()];
    for (int place = 0; place < places; place++) {
      producers.add(new ArrayList<>());
      consumers.add(new ArrayList<>());
      removers.add(new ArrayList<>());
    }
    Map<Integer, NetTransition> completions = new HashMap<>();
    for (NetTransition each : transitions) {
      Arrays.stream(each.gives).forEach(place -> producers.get(place).add(each));
      Arrays.stream(each.takes).forEach(place -> consumers.get(place).add(each));
      IntStream cleared =
          each.cancels < 0
              ? IntStream.empty()
              : IntStream.range(scopes.get(each.cancels).from(), scopes.get(each.cancels).to());
      IntStream.concat(Arrays.stream(each.takes), cleared)
          .distinct()
          .forEach(place -> removers.get(place).add(each));
      if (each.completes >= 0) {
        completions.put(each.completes, each);
      }
    }
    List<int[]> next =
        transitions.stream()
            .map(
                each ->
                    Stream.concat(
                            Arrays.stream(each.gives)
                                .boxed()
                                .flatMap(place -> consumers.get(place).stream()),
                            Stream.ofNullable(completions.get(each.within)))
                        .mapToInt(follower -> follower.number)
                        .distinct()
                        .toArray())
            .toList();
    Lists.reverse(transitions).forEach(each -> followers[each.number] = closure(each.number, next));
    for (NetTransition each : transitions) {
      rivals.add(findRivals(each));
      if (each.takesAny) {
        Arrays.stream(each.takes).forEach(place -> upstream.put(place, findUpstream(place, each)));
      }
    }
  }

  /** Takes over the followers of later transitions, which are known already. */
  private BitSet closure(int first, List<int[]> next) {
    BitSet found = new BitSet();
    int[] open = new int[next.size() + 1];
    open[0] = first;
    for (int size = 1; size > 0; ) {
      for (int follower : next.get(open[--size])) {
        if (!found.get(follower)) {
          found.set(follower);
          if (follower > first) {
            found.or(followers[follower]);
          } else {
            open[size++] = follower;
          }
        }
      }
    }
    return found;
  }

  private List<NetTransition> findRivals(NetTransition transition) {
    return Arrays.stream(transition.takes)
        .boxed()
        .flatMap(place -> removers.get(place).stream())
        .filter(other -> !other.equals(transition) && followers(other).get(transition.number))
        .distinct()
        .collect(toCollection(ArrayList::new));
  }

  private BitSet findUpstream(int input, NetTransition join) {
    BitSet found = new BitSet();
    Deque<Integer> open = new ArrayDeque<>(List.of(input));
    while (!open.isEmpty()) {
      int place = open.pop();
      if (!found.get(place)) {
        found.set(place);
        for (NetTransition producer : producers.get(place)) {
          if (!producer.equals(join)) {
            open.addAll(Ints.asList(producer.takes));
          }
        }
      }
    }
    return found;
  }

  List<NetTransition> producers(int place) {
    return producers.get(place);
  }

  List<NetTransition> consumers(int place) {
    return consumers.get(place);
  }

  /** Its consumers, and those that cancel a scope around it. */
  List<NetTransition> removers(int place) {
    return removers.get(place);
  }

  /** Those that could take a transition's token away, and lead back to that transition. */
  List<NetTransition> rivals(NetTransition transition) {
    return rivals.get(transition.number);
  }

  /** The places from which a token can come to an input of an inclusive join. Do not change it. */
  BitSet upstreamOf(int input) {
    return requireNonNull(upstream.get(input));
  }

  /** By their numbers. Do not change it. */
  BitSet followers(NetTransition transition) {
    return followers[transition.number];
  }

  boolean isInLoop(NetTransition transition) {
    return followers(transition).get(transition.number);
  }

  /** All transitions, each before those that follow it and do not lead back to it. */
  List<NetTransition> inOrder() {
    int[] reach =
        transitions.stream()
            .mapToInt(each -> followers(each).cardinality() + (isInLoop(each) ? 0 : 1))
            .toArray();
    return transitions.stream()
        .sorted(Comparator.comparingInt(each -> -reach[each.number]))
        .toList();
  }
}
