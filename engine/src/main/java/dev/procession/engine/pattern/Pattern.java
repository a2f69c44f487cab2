package dev.procession.engine.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compiled event expression. Immutable, so any number of listeners and threads may share it. */
public final class Pattern<E> {
  final PatternNode<E> root;
  final @Nullable Object[] nothingBound;

  private Pattern(PatternNode<E> root, int slots) {
    this.root = root;
    this.nothingBound = new Object[slots];
  }

  /** Compiles an expression whose templates use slots below {@code slots}. */
  public static <E> Pattern<E> compile(PatternTerm<E> term, int slots) {
    return new Pattern<>(completing(term, 0), slots);
  }

  /**
   * Compiles a term whose parent needs a completion. A term that is merely true, such as {@code not
   * X}, is wrapped so that it completes at once.
   */
  private static <E> PatternNode<E> completing(PatternTerm<E> term, int level) {
    return mayHold(term)
        ? PatternNode.of(level, AtOnceOperator::new, List.of(node(term, level)))
        : node(term, level);
  }

  private static <E> PatternNode<E> node(PatternTerm<E> term, int level) {
    if (term instanceof PatternTerm.Template<E> template) {
      return template(template, false, level);
    } else if (term instanceof PatternTerm.All<E> all) {
      return all.operand() instanceof PatternTerm.Template<E> template
          ? template(template, true, level)
          : PatternNode.of(level, AllOperator::new, List.of(completing(all.operand(), level)));
    } else if (term instanceof PatternTerm.And<E> and) {
      var sides = List.of(node(and.left(), level), node(and.right(), level));
      return new PatternNode<>(
          level, AndOperator::new, sides, onlyHolds(term), PatternTerm.NO_SLOT);
    } else if (term instanceof PatternTerm.Or<E> or) {
      var sides = List.of(node(or.left(), level), node(or.right(), level));
      return new PatternNode<>(level, OrOperator::new, sides, onlyHolds(term), PatternTerm.NO_SLOT);
    } else if (term instanceof PatternTerm.Xor<E> xor) {
      var sides = List.of(completing(xor.left(), level + 1), completing(xor.right(), level + 1));
      return PatternNode.of(level, XorOperator::new, sides);
    } else if (term instanceof PatternTerm.Not<E> not) {
      var operand = List.of(completing(not.operand(), level + 1));
      return new PatternNode<>(level, NotOperator::new, operand, true, PatternTerm.NO_SLOT);
    } else if (term instanceof PatternTerm.FollowedBy<E> sequence) {
      var steps = List.of(completing(sequence.first(), level), completing(sequence.then(), level));
      return PatternNode.of(level, FollowedByOperator::new, steps);
    } else if (term instanceof PatternTerm.Within<E> within) {
      var parts = List.of(node(within.operand(), level), timer(within.due(), PatternNode.EXPIRY));
      return new PatternNode<>(
          level, WithinOperator::new, parts, onlyHolds(term), PatternTerm.NO_SLOT);
    } else if (term instanceof PatternTerm.Wait<E> wait) {
      return timer(wait.due(), level);
    }
    return window((PatternTerm.Window<E>) term, level);
  }

  private static <E> PatternNode<E> template(
      PatternTerm.Template<E> template, boolean repeats, int level) {
    CompiledTemplate<E> compiled = new CompiledTemplate<>(template);
    return new PatternNode<>(
        level, () -> new WaitingTemplate<>(compiled, repeats), List.of(), false, template.slot());
  }

  private static <E> PatternNode<E> timer(Due<E> due, int level) {
    return PatternNode.of(level, () -> new Timer<>(due), List.of());
  }

  /** A {@code not} among the operands has no completion to keep, so it guards the others. */
  private static <E> PatternNode<E> window(PatternTerm.Window<E> window, int level) {
    List<PatternTerm<E>> operands = new ArrayList<>(window.operands());
    for (int i = 0; i < operands.size(); i++) {
      if (onlyHolds(operands.get(i))) {
        PatternTerm<E> guard = operands.remove(i);
        return operands.isEmpty()
            ? node(guard, level)
            : node(
                new PatternTerm.And<>(new PatternTerm.Window<>(operands, window.due()), guard),
                level);
      }
    }
    List<PatternNode<E>> repeated =
        operands.stream()
            .map(
                operand ->
                    completing(repeats(operand) ? operand : new PatternTerm.All<>(operand), level))
            .toList();
    return PatternNode.of(level, () -> new WindowOperator<>(window.due()), repeated);
  }

  /** Whether a term may be true from its activation. */
  private static <E> boolean mayHold(PatternTerm<E> term) {
    return term instanceof PatternTerm.Or<?>
        ? truthParts(term).anyMatch(Pattern::mayHold)
        : term instanceof PatternTerm.Not<?>
            || (hasTruthParts(term) && truthParts(term).allMatch(Pattern::mayHold));
  }

  /** Whether a term is made of {@code not}s alone, so that no event or timer completes it. */
  private static <E> boolean onlyHolds(PatternTerm<E> term) {
    return term instanceof PatternTerm.Not<?>
        || (hasTruthParts(term) && truthParts(term).allMatch(Pattern::onlyHolds));
  }

  private static <E> boolean repeats(PatternTerm<E> term) {
    if (term instanceof PatternTerm.FollowedBy<E> sequence) {
      return repeats(sequence.first()) || repeats(sequence.then());
    }
    return term instanceof PatternTerm.All<?> || truthParts(term).anyMatch(Pattern::repeats);
  }

  private static <E> boolean hasTruthParts(PatternTerm<E> term) {
    return truthParts(term).findAny().isPresent();
  }

  /** The operands whose truth passes through a term. */
  private static <E> Stream<PatternTerm<E>> truthParts(PatternTerm<E> term) {
    if (term instanceof PatternTerm.And<E> and) {
      return Stream.of(and.left(), and.right());
    } else if (term instanceof PatternTerm.Or<E> or) {
      return Stream.of(or.left(), or.right());
    } else if (term instanceof PatternTerm.Within<E> within) {
      return Stream.of(within.operand());
    } else if (term instanceof PatternTerm.Window<E> window) {
      return window.operands().stream();
    }
    return Stream.empty();
  }
}
