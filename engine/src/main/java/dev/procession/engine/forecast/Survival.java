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
  private static final int FEWEST = 12;

  private final DoubleArrayList lengths = new DoubleArrayList();

  /** The share that takes longer than each length. */
  private final DoubleArrayList beyond = new DoubleArrayList();

  private double whole;
  private double atRisk;
  private int left;
  private double share = 1;
  private double longest;

  /** Begins anew, with the number of lengths that will be added and the sum of their weights. */
  void begin(int count, double weight) {
    lengths.elementsCount = 0;
    beyond.elementsCount = 0;
    whole = weight;
    atRisk = weight;
    left = count;
    share = 1;
    longest = 0;
  }

  /**
   * Takes the next, from the shortest to the longest. It leaves out the last few where they would
   * speak mostly for others that are still under way.
   */
  void add(double length, boolean open, double weight) {
    if (left <= FEWEST && share * whole > 2 * atRisk) {
      return;
    }
    if (!open) {
      share *= Math.max(0, 1 - weight / Math.max(atRisk, weight));
      lengths.add(length);
      beyond.add(share);
    }
    left--;
    atRisk -= weight;
    longest = length;
  }

  /**
   * The share that takes longer than so long.
   *
   * @param wider tells how it goes on past the longest that was added
   */
  double beyond(double length, @Nullable Survival wider) {
    if (length > longest) {
      return wider != null && wider.reaches(longest)
          ? share * wider.beyond(length, null) / wider.beyond(longest, null)
          : share * Math.exp((longest - length) / tailMean());
    }
    int ended = firstWhere(lengths.size(), index -> lengths.get(index) > length);
    return ended == 0 ? 1 : beyond.get(ended - 1);
  }

  /** The length that just such a share exceeds. */
  double exceededBy(double wanted, @Nullable Survival wider) {
    int index = firstWhere(lengths.size(), each -> beyond.get(each) <= wanted);
    if (index < lengths.size()) {
      return lengths.get(index);
    }
    return wider != null && wider.reaches(longest)
        ? wider.exceededBy(wider.beyond(longest, null) * wanted / share, null)
        : longest + tailMean() * Math.log(share / wanted);
  }

  private boolean reaches(double length) {
    return length < 2 * longest && beyond(length, null) > 0;
  }

  /**
   * Past the longest, things go on ending at the rate of the half before it, or within as long
   * again.
   */
  private double tailMean() {
    double fall = share == 0 ? 0 : Math.log(beyond(longest / 2, null) / share);
    return Math.max(Double.MIN_NORMAL, longest / Math.max(1, 2 * fall));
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
