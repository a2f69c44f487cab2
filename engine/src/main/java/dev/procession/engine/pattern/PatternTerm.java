package dev.procession.engine.pattern;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An event expression, as a host hands it to {@link Pattern#compile}. */
public sealed interface PatternTerm<E> {
  /** The slot of a template whose event is not kept. */
  int NO_SLOT = -1;

  /** When in the handling of an event a template sees it. */
  enum Phase {
    ORDINARY,
    UNMATCHED,
    COMPLETED
  }

  /**
   * The next matching event.
   *
   * @param type equal to {@link PatternHost#type} of the events wanted, or null for every type
   * @param slot where the event is kept among those bound, or {@link #NO_SLOT}
   */
  record Template<E>(@Nullable Object type, List<Qualifier<E>> qualifiers, int slot, Phase phase)
      implements PatternTerm<E> {}

  /** Starts a fresh operand each time one completes or fails. */
  record All<E>(PatternTerm<E> operand) implements PatternTerm<E> {}

  /** Pairs each completion of one side with every earlier one of the other. */
  record And<E>(PatternTerm<E> left, PatternTerm<E> right) implements PatternTerm<E> {}

  /** Completes with either side, and ends when one of them completes for the last time. */
  record Or<E>(PatternTerm<E> left, PatternTerm<E> right) implements PatternTerm<E> {}

  /** Completes with one side for as long as the other has not completed. */
  record Xor<E>(PatternTerm<E> left, PatternTerm<E> right) implements PatternTerm<E> {}

  /** True from activation until the operand completes. */
  record Not<E>(PatternTerm<E> operand) implements PatternTerm<E> {}

  /** Each completion of {@code first} activates a {@code then}. */
  record FollowedBy<E>(PatternTerm<E> first, PatternTerm<E> then) implements PatternTerm<E> {}

  /** Fails at the due time. */
  record Within<E>(PatternTerm<E> operand, Due<E> due) implements PatternTerm<E> {}

  /** Completes at the due time. For {@code at}, that comes from {@link Schedule#next}. */
  record Wait<E>(Due<E> due) implements PatternTerm<E> {}

  /**
   * The sliding {@code X and Y within t}: listens to each operand again and again, keeps its latest
   * completion until {@code due} from then, and completes once, when all are there.
   */
  record Window<E>(List<PatternTerm<E>> operands, Due<E> due) implements PatternTerm<E> {}
}
