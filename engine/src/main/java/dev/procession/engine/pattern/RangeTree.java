package dev.procession.engine.pattern;

import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the watches whose first range holds a value. It is a treap in the order of the ranges' low
 * ends, in which each branch knows the range below it that reaches highest.
 */
final class RangeTree<E> {
  private final PatternHost<E> host;
  private final SplittableRandom priorities = new SplittableRandom(0);
  private @Nullable Branch<E> root;

  private static final class Branch<E> {
    final Watch<E> watch;
    final int priority;
    Watch<E> highest;
    @Nullable Branch<E> left;
    @Nullable Branch<E> right;

    Branch(Watch<E> watch, int priority) {
      this.watch = watch;
      this.priority = priority;
      this.highest = watch;
    }
  }

  RangeTree(PatternHost<E> host) {
    this.host = host;
  }

  void add(Watch<E> watch) {
    root = insert(root, new Branch<>(watch, priorities.nextInt()));
  }

  /** Returns whether any watch is left. */
  boolean remove(Watch<E> watch) {
    root = delete(root, watch);
    return root != null;
  }

  void around(Object value, Consumer<Watch<E>> visitor) {
    visit(root, value, visitor);
  }

  private void visit(@Nullable Branch<E> branch, Object value, Consumer<Watch<E>> visitor) {
    if (branch == null || !reaches(branch.highest, value)) {
      return;
    }
    visit(branch.left, value, visitor);
    Object low = branch.watch.low();
    if (low == null || host.compare(low, value) < (range(branch.watch).lowIncluded() ? 1 : 0)) {
      if (reaches(branch.watch, value)) {
        visitor.accept(branch.watch);
      }
      visit(branch.right, value, visitor);
    }
  }

  private boolean reaches(Watch<E> watch, Object value) {
    Object high = watch.high();
    return high == null || host.compare(value, high) < (range(watch).highIncluded() ? 1 : 0);
  }

  private Branch<E> insert(@Nullable Branch<E> branch, Branch<E> added) {
    if (branch == null) {
      return added;
    }
    if (startsBefore(added.watch, branch.watch)) {
      Branch<E> left = insert(branch.left, added);
      branch.left = left;
      if (left.priority > branch.priority) {
        branch.left = left.right;
        left.right = measured(branch);
        return measured(left);
      }
    } else {
      Branch<E> right = insert(branch.right, added);
      branch.right = right;
      if (right.priority > branch.priority) {
        branch.right = right.left;
        right.left = measured(branch);
        return measured(right);
      }
    }
    return measured(branch);
  }

  private @Nullable Branch<E> delete(@Nullable Branch<E> branch, Watch<E> watch) {
    if (branch == null) {
      return null;
    } else if (branch.watch == watch) {
      return join(branch.left, branch.right);
    } else if (startsBefore(watch, branch.watch)) {
      branch.left = delete(branch.left, watch);
    } else {
      branch.right = delete(branch.right, watch);
    }
    return measured(branch);
  }

  private @Nullable Branch<E> join(@Nullable Branch<E> left, @Nullable Branch<E> right) {
    if (left == null || right == null) {
      return left == null ? right : left;
    } else if (left.priority > right.priority) {
      left.right = join(left.right, right);
      return measured(left);
    }
    right.left = join(left, right.left);
    return measured(right);
  }

  private Branch<E> measured(Branch<E> branch) {
    branch.highest = higher(higher(branch.watch, branch.left), branch.right);
    return branch;
  }

  private Watch<E> higher(Watch<E> watch, @Nullable Branch<E> branch) {
    Object high = watch.high();
    if (branch == null || high == null) {
      return watch;
    }
    Object other = branch.highest.high();
    int sign = other == null ? -1 : host.compare(high, other);
    return sign > 0 || (sign == 0 && range(watch).highIncluded()) ? watch : branch.highest;
  }

  private boolean startsBefore(Watch<E> one, Watch<E> other) {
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

  private Qualifier.Range<E> range(Watch<E> watch) {
    return watch.filter.ranges.get(0);
  }
}
