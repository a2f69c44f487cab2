package dev.procession.engine.conformance;

import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.conformance.AlignmentSearch.Move;
import java.util.List;
import java.util.Set;

/**
 * The run of a diagram that comes nearest to some steps. It depends on no time, so the instances of
 * a variant share it.
 *
 * @param moves with those that a running instance has made since its last step
 * @param after for each step, the position of the one that it had to wait for
 * @param standing where a running instance stands
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Alignment(List<Move> moves, int[] after, Set<FlowNode> standing) {
  /** In {@link #after}: it waited since the instance began. */
  static final int BEGINNING = -1;

  /** In {@link #after}: an event that was not recorded let it begin. */
  static final int UNKNOWN = -2;

  /** How far a run must go. */
  enum Extent {
    RUNNING,
    CANCELLED,
    WHOLE
  }

  /**
   * What is aligned.
   *
   * @param open the steps of a running instance that have begun and not ended
   */
  record Variant(List<StepLabel> steps, Set<StepLabel> open, Extent extent) {}
}
