package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Sets;
import dev.procession.engine.bpmn.EventDefinition;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.conformance.AlignmentSearch.Move;
import dev.procession.engine.conformance.NetTransition.Recorded;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Aligns variants with one net, each only once while there is room. Any thread may call it. */
final class Aligner {
  private static final int REMEMBERED_MOVES = 300_000;

  private final Net net;
  private final List<NetTransition> order;
  private final Supplier<Boolean> hasRun = Suppliers.memoize(this::findRun);

  private final LoadingCache<Alignment.Variant, Optional<Alignment>> alignments =
      CacheBuilder.newBuilder()
          .maximumWeight(REMEMBERED_MOVES)
          .<Alignment.Variant, Optional<Alignment>>weigher(
              (variant, found) ->
                  8 + variant.steps().size() + found.map(each -> each.moves().size()).orElse(0))
          .build(CacheLoader.from(this::compute));

  Aligner(Net net) {
    this.net = net;
    order = net.arcs.inOrder();
  }

  /** Empty if the search meets its bound. */
  Optional<Alignment> of(Alignment.Variant variant) {
    return alignments.getUnchecked(variant);
  }

  /** False if every way through the net is stuck before its end. */
  boolean hasRun() {
    return hasRun.get();
  }

  private boolean findRun() {
    try {
      return new AlignmentSearch(net, order, List.of(), true).from(net.initial).isPresent();
    } catch (SearchBoundException e) {
      return true;
    }
  }

  private Optional<Alignment> compute(Alignment.Variant variant) {
    try {
      return new AlignmentSearch(
              net, order, variant.steps(), variant.extent() == Alignment.Extent.WHOLE)
          .from(net.initial)
          .map(moves -> complete(variant, new ArrayList<>(moves)));
    } catch (SearchBoundException e) {
      return Optional.empty();
    }
  }

  private Alignment complete(Alignment.Variant variant, List<Move> moves) {
    int[] after = waits(moves, variant.steps().size());
    Set<FlowNode> standing = Sets.newIdentityHashSet();
    if (variant.extent() == Alignment.Extent.RUNNING) {
      Marking marking = fire(moves, net.initial);
      for (StepLabel open : variant.open()) {
        List<Move> towards = open.isUnchecked() ? List.of() : towards(open, marking);
        if (towards.isEmpty()) {
          standing.add(open.first());
        } else {
          List<Move> before = towards.subList(0, towards.size() - 1);
          standing.add(requireNonNull(towards.get(before.size()).transition()).done());
          marking = fire(before, marking);
          moves.addAll(before);
        }
      }
      marking = goOn(marking, moves);
      if (standing.stream().allMatch(node -> node.kind().family() == NodeKind.Family.SUB_PROCESS)) {
        standing.addAll(nodesOf(marking));
      }
    }
    return new Alignment(List.copyOf(moves), after, standing);
  }

  /** The moves up to and with a step, or none if it does not fit. */
  private List<Move> towards(StepLabel step, Marking marking) {
    List<Move> moves =
        new AlignmentSearch(net, order, List.of(step), false).from(marking).orElseThrow();
    return moves.stream().anyMatch(Move::deviates) ? List.of() : moves;
  }

  private Marking fire(List<Move> moves, Marking before) {
    Marking marking = before;
    for (Move move : moves) {
      marking = move.transition() == null ? marking : net.fire(move.transition(), marking);
    }
    return marking;
  }

  /** Moves each token on until it meets a task, something to wait for, or a choice. */
  private Marking goOn(Marking before, List<Move> moves) {
    Marking marking = before;
    BitSet fired = new BitSet();
    for (int index = 0; index < marking.size(); index++) {
      Marking now = marking;
      List<NetTransition> ways =
          net.arcs.consumers(marking.place(index)).stream()
              .filter(each -> !each.exceptional && net.obstacle(each, now) == Net.ENABLED)
              .toList();
      if (ways.size() == 1
          && !net.places.get(marking.place(index)).isPermit()
          && !waits(ways.get(0))
          && !fired.get(ways.get(0).number)) {
        fired.set(ways.get(0).number);
        moves.add(new Move(ways.get(0), -1));
        marking = net.fire(ways.get(0), marking);
        index = -1;
      }
    }
    return marking;
  }

  private static boolean waits(NetTransition transition) {
    FlowNode node = transition.node;
    return transition.recorded == Recorded.ALWAYS
        || (node != null
            && node.kind() == NodeKind.INTERMEDIATE_CATCH_EVENT
            && !node.has(EventDefinition.Type.LINK));
  }

  private List<FlowNode> nodesOf(Marking marking) {
    return IntStream.range(0, marking.size())
        .mapToObj(index -> net.places.get(marking.place(index)))
        .filter(place -> !place.isPermit())
        .flatMap(place -> Stream.ofNullable(place.node()))
        .toList();
  }

  /** Passes along with each token the position of the last step that it comes from. */
  private int[] waits(List<Move> moves, int steps) {
    int[] after = new int[steps];
    Arrays.fill(after, Alignment.UNKNOWN);
    int[] since = new int[net.places.size()];
    Arrays.fill(since, Alignment.BEGINNING);
    Marking marking = net.initial;
    for (Move move : moves) {
      NetTransition transition = move.transition();
      if (transition != null) {
        Marking now = marking;
        int latest =
            Arrays.stream(transition.takes)
                .filter(place -> now.tokensOn(place) > 0)
                .map(place -> since[place])
                .max()
                .orElseThrow();
        if (move.step() >= 0) {
          after[move.step()] = latest;
        }
        int passed =
            move.step() >= 0 ? move.step() : transition.exceptional ? Alignment.UNKNOWN : latest;
        Arrays.stream(transition.gives).forEach(place -> since[place] = passed);
        int active = net.scopes.get(transition.within).active();
        since[active] = Math.max(since[active], passed);
        marking = net.fire(transition, marking);
      }
    }
    return after;
  }
}
