package dev.procession.engine.forecast;

import com.carrotsearch.hppc.DoubleArrayList;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How long things take, by Kaplan and Meier's estimate. One that is still under way after three
 * days is not dropped, and does not count as three days: its weight goes to those that took longer.
 *
 * <pre>
 * ended after 1 day, running for 2, ended after 5, ended after 9
 *        25%               0%            37.5%          37.5%
 * </pre>
 *
 * For one thread, until it is complete.
 */
final class Survival {
  private final DoubleArrayList lengths = new DoubleArrayList();

  /** The share that takes longer than each length. */
  private final DoubleArrayList beyond = new DoubleArrayList();

  private double atRisk;
  private double share = 1;
  private double longest;

  /** Begins anew, with the sum of the weights that will be added. */
  Survival begin(double weight) {
    lengths.elementsCount = 0;
    beyond.elementsCount = 0;
    atRisk = weight;
    share = 1;
    longest = 0;
    return this;
  }

  /** Takes the next, from the shortest to the longest. */
  void add(double length, boolean open, double weight) {
    if (!open) {
      share *= Math.max(0, 1 - weight / Math.max(atRisk, weight));
      lengths.add(length);
      beyond.add(share);
    }
    atRisk -= weight;
    longest = length;
  }

  /**
   * The share that takes longer than so long.
   *
   * @param wider tells how it goes on past the longest that was added
   */
  double beyond(double length, @Nullable Survival wider) {
    if (wider != null && length > longest) {
      double reached = wider.beyond(longest, null);
      return reached == 0 ? share : share * wider.beyond(length, null) / reached;
    }
    int ended = firstWhere(lengths.size(), index -> lengths.get(index) > length);
    return ended == 0 ? 1 : beyond.get(ended - 1);
  }

  /**
   * The length that just such a share exceeds. Where nothing tells, it is up to twice the longest.
   */
  double exceededBy(double wanted, @Nullable Survival wider) {
    int index = firstWhere(lengths.size(), each -> beyond.get(each) <= wanted);
    if (index < lengths.size()) {
      return lengths.get(index);
    }
    double reached = wider == null ? 0 : wider.beyond(longest, null);
    return wider == null || reached == 0 || wider.longest <= longest
        ? longest * (2 - wanted / share)
        : wider.exceededBy(reached * wanted / share, null);
  }

  /** The first index from which on something holds, or the size if it never does. */
  static int firstWhere(int size, IntPredicate holds) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
