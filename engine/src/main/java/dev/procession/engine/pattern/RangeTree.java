package dev.procession.engine.pattern;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the waiting templates whose first range holds a value. It is a treap in the order of the
 * ranges' low ends, in which each branch knows the range below it that reaches highest.
 */
final class RangeTree<E> {
  private final PatternHost<E> host;
  private final SplittableRandom priorities = new SplittableRandom(0);
  private @Nullable Branch<E> root;

  private static final class Branch<E> {
    final WaitingTemplate<E> waiting;
    final int priority;
    WaitingTemplate<E> highest;
    @Nullable Branch<E> left;
    @Nullable Branch<E> right;

    Branch(WaitingTemplate<E> waiting, int priority) {
      this.waiting = waiting;
      this.priority = priority;
      this.highest = waiting;
    }
  }

  RangeTree(PatternHost<E> host) {
    this.host = host;
  }

  void add(WaitingTemplate<E> waiting) {
    root = insert(root, new Branch<>(waiting, priorities.nextInt()));
  }

  /** Returns whether any template is left. */
  boolean remove(WaitingTemplate<E> waiting) {
    root = delete(root, waiting);
    return root != null;
  }

  void containing(Object value, Consumer<WaitingTemplate<E>> visitor) {
    visit(root, value, visitor);
  }

  private void visit(
      @Nullable Branch<E> branch, Object value, Consumer<WaitingTemplate<E>> visitor) {
    if (branch == null || !reaches(branch.highest, value)) {
      return;
    }
    visit(branch.left, value, visitor);
    Object low = branch.waiting.low();
    if (low == null || host.compare(low, value) < (range(branch.waiting).lowIncluded() ? 1 : 0)) {
      if (reaches(branch.waiting, value)) {
        visitor.accept(branch.waiting);
      }
      visit(branch.right, value, visitor);
    }
  }

  private boolean reaches(WaitingTemplate<E> waiting, Object value) {
    Object high = waiting.high();
    return high == null || host.compare(value, high) < (range(waiting).highIncluded() ? 1 : 0);
  }

  private Branch<E> insert(@Nullable Branch<E> branch, Branch<E> added) {
    if (branch == null) {
      return added;
    }
    if (startsBefore(added.waiting, branch.waiting)) {
      Branch<E> left = insert(branch.left, added);
      branch.left = left;
      if (left.priority > branch.priority) {
        branch.left = left.right;
        left.right = updateHighest(branch);
        return updateHighest(left);
      }
    } else {
      Branch<E> right = insert(branch.right, added);
      branch.right = right;
      if (right.priority > branch.priority) {
        branch.right = right.left;
        right.left = updateHighest(branch);
        return updateHighest(right);
      }
    }
    return updateHighest(branch);
  }

  private @Nullable Branch<E> delete(@Nullable Branch<E> branch, WaitingTemplate<E> waiting) {
    if (branch == null) {
      return null;
    } else if (branch.waiting == waiting) {
      return join(branch.left, branch.right);
    } else if (startsBefore(waiting, branch.waiting)) {
      branch.left = delete(branch.left, waiting);
    } else {
      branch.right = delete(branch.right, waiting);
    }
    return updateHighest(branch);
  }

  private @Nullable Branch<E> join(@Nullable Branch<E> left, @Nullable Branch<E> right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    } else if (left.priority > right.priority) {
      left.right = join(left.right, right);
      return updateHighest(left);
    }
    right.left = join(left, right.left);
    return updateHighest(right);
  }

  private Branch<E> updateHighest(Branch<E> branch) {
    branch.highest = higher(higher(branch.waiting, branch.left), branch.right);
    return branch;
  }

  private WaitingTemplate<E> higher(WaitingTemplate<E> waiting, @Nullable Branch<E> branch) {
    Object high = waiting.high();
    if (branch == null || high == null) {
      return waiting;
    }
    Object other = branch.highest.high();
    int sign = other == null ? -1 : host.compare(high, other);
    return sign > 0 || (sign == 0 && range(waiting).highIncluded()) ? waiting : branch.highest;
  }

  private boolean startsBefore(WaitingTemplate<E> one, WaitingTemplate<E> other) {
    Object low = one.low();
    Object otherLow = other.low();
    int sign =
        low == null || otherLow == null
            ? Boolean.compare(low != null, otherLow != null)
            : host.compare(low, otherLow);
    if (sign == 0) {
      sign = Boolean.compare(range(other).lowIncluded(), range(one).lowIncluded());
    }
    return (sign == 0 ? Leaf.compare(one, other) : sign) < 0;
  }

  private Qualifier.Range<E> range(WaitingTemplate<E> waiting) {
    return waiting.template.ranges.get(0);
  }
}
