package dev.procession.engine.conformance;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows an instance's steps through a net as they come. Any thread may call it. */
final class TokenGame {
  private static final int MOST_MARKINGS = 200;
  private static final int MOST_VISITED = 10_000;
  private static final int MOST_ARCS = 2_000_000;
  private static final int REMEMBERED_BYTES = 2 << 20;

  private final Net net;

  /** Most instances go the same few ways, so a step is mostly one look-up. */
  private final LoadingCache<Question, Reachable> answers =
      CacheBuilder.newBuilder()
          .maximumWeight(REMEMBERED_BYTES)
          .<Question, Reachable>weigher((question, to) -> question.from().bytes() + to.bytes())
          .build(CacheLoader.from(this::answer));

  /** Without a step, it asks for the end. */
  private record Question(Reachable from, @Nullable StepLabel step) {}

  private record Visit(Marking marking, UsedSources sources) {}

  TokenGame(Net net) {
    this.net = net;
  }

  Reachable start() {
    return new Reachable(List.of(net.initial), true);
  }

  Reachable after(Reachable from, StepLabel step) {
    return from.markings().isEmpty() ? from : answers.getUnchecked(new Question(from, step));
  }

  /** Has one marking if the run can end with no further step. */
  Reachable atEnd(Reachable from) {
    return from.markings().isEmpty() ? from : answers.getUnchecked(new Question(from, null));
  }

  private Reachable answer(Question question) {
    try {
      return new Reachable(search(question.from().markings(), question.step()), true);
    } catch (SearchBoundException e) {
      return Reachable.UNKNOWN;
    }
  }

  private List<Marking> search(List<Marking> from, @Nullable StepLabel step) {
    NeededMoves needed = new NeededMoves(net, false, MOST_ARCS);
    Set<Marking> visited = new HashSet<>(from);
    Deque<Visit> open =
        new ArrayDeque<>(Lists.transform(from, each -> new Visit(each, UsedSources.NONE)));
    SortedSet<Marking> reached = new TreeSet<>();
    for (Visit visit = open.poll(); visit != null; visit = open.poll()) {
      Marking marking = visit.marking();
      List<NetTransition> moves;
      if (step != null) {
        NeededMoves.Found found = needed.towards(step.transitions, marking);
        for (NetTransition goal : found.goals()) {
          reached.add(net.fire(goal, marking));
        }
        moves = found.moves();
      } else if (net.firstToken(marking) < 0) {
        return List.of(Marking.EMPTY);
      } else {
        moves = needed.towardsEnd(marking);
      }
      for (NetTransition move : moves) {
        Marking next = net.fire(move, marking);
        if (visit.sources().allow(move) && visited.add(next)) {
          open.add(new Visit(next, visit.sources().after(net, move, marking)));
        }
      }
      if (visited.size() > MOST_VISITED || reached.size() > MOST_MARKINGS) {
        throw new SearchBoundException();
      }
    }
    return List.copyOf(reached);
  }
}
