package dev.procession.engine.conformance;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.procession.engine.bpmn.FlowNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One move of tokens in a {@link Net}. It changes only while the net is built. */
final class NetTransition {
  /** Whether a log has a step for it. */
  enum Recorded {
    /** Without a step it is skipped. */
    ALWAYS,
    /** Engines record events and gateways, and logs seldom do. */
    MAYBE,
    NEVER,
    /** It cannot happen without a step. */
    ONLY
  }

  final int number;

  /** The scope that it lies in. This and the next two are indexes of {@link Net#scopes}. */
  final int within;

  int completes = -1;

  /** The scope whose tokens it removes. */
  int cancels = -1;

  final int[] takes;
  int[] gives = {};

  /** Of an inclusive join, which takes from those of its places that have a token. */
  boolean takesAny;

  Recorded recorded = Recorded.NEVER;

  /** The node whose step it is. */
  @Nullable FlowNode node;

  /** The IDs of the nodes that are done with it, and of the flows that it takes. */
  final List<String> passes = new ArrayList<>();

  final List<String> flows = new ArrayList<>();

  /** Whether something from outside sets it off, so that no explanation takes it without need. */
  boolean exceptional;

  NetTransition(int number, int within, int... takes) {
    this.number = number;
    this.within = within;
    this.takes = takes;
  }

  /** Of one that is recorded. */
  FlowNode done() {
    return requireNonNull(node);
  }

  NetTransition giving(Exit exit) {
    gives = Ints.concat(gives, Ints.toArray(exit.places()));
    flows.addAll(exit.flows());
    passes.addAll(exit.ends());
    return this;
  }

  NetTransition passing(FlowNode passed) {
    passes.add(passed.id());
    return this;
  }

  NetTransition doing(FlowNode done, Recorded how) {
    node = done;
    recorded = how;
    return passing(done);
  }

  NetTransition cancelling(int scope) {
    cancels = scope;
    return this;
  }

  NetTransition exceptionally() {
    exceptional = true;
    return this;
  }

  /**
   * The places that get a token, the flows that are taken, and the ends that those reach at once.
   */
  record Exit(List<Integer> places, List<String> flows, List<String> ends) {
    static final Exit NONE = new Exit(List.of(), List.of(), List.of());

    static Exit to(int place) {
      return new Exit(List.of(place), List.of(), List.of());
    }

    Exit and(Exit other) {
      return new Exit(
          Stream.concat(places.stream(), other.places.stream()).toList(),
          Stream.concat(flows.stream(), other.flows.stream()).toList(),
          Stream.concat(ends.stream(), other.ends.stream()).toList());
    }
  }
}
