package dev.procession.engine.forecast;

import static java.util.Comparator.comparing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The examples that a forecast rests on, with their weights. Only those count that had waited as
 * long for their next event. Where the forest finds too few instances, it fills up with all at the
 * same step. Where those are too few as well, it takes the ones that waited longest, and stretches
 * their waits. It is filled anew for each situation. For one thread.
 */
final class Neighbourhood {
  private static final int FEWEST = 12;
  private static final int MOST_LOOKED_AT = 200;
  private static final double MOST_STRETCH = 4;

  private final Forest forest;
  private final Examples examples;
  private final BitSet found = new BitSet();
  private final double[] weights;
  private final double[] ofInstance;
  private final int[] ofNode = new int[MOST_LOOKED_AT];
  private final Survival survival = new Survival();
  private double weight;
  private boolean stretched;

  Neighbourhood(Forest forest) {
    this.forest = forest;
    examples = forest.examples;
    weights = new double[examples.size()];
    ofInstance = new double[forest.instances];
  }

  /** Finds those of a situation that has had no event for so long, in the unit of the outcomes. */
  Neighbourhood of(byte[] bins, Instant started, double waited) {
    clear();
    int[] byGap = forest.waiters(bins, FEWEST);
    int waiters = Survival.firstWhere(byGap.length, index -> examples.gaps[byGap[index]] < waited);
    // In a short history, the longest fifth of the waits must do.
    int fewest = Math.min(FEWEST, Math.max(2, byGap.length / 5));
    if (waiters < fewest) {
      stretch(Arrays.copyOf(byGap, fewest), waited);
      return this;
    }
    for (Tree tree : forest.trees) {
      addFrom(
          tree,
          tree.nodeOf(bins, waited),
          waited,
          tree.window().weightFor(started.getEpochSecond()));
    }
    double enough = instancesFound() / FEWEST;
    if (enough < 1) {
      double lacking = enough == 0 ? 1 : weight * (1 / enough - 1);
      int taken = Math.min(waiters, MOST_LOOKED_AT);
      for (int index = 0; index < taken; index++) {
        add(byGap[(int) ((index + 0.5) * waiters / taken)], lacking / taken);
      }
    }
    survival.begin(found.cardinality(), weight);
    for (int each = found.nextSetBit(0); each >= 0; each = found.nextSetBit(each + 1)) {
      survival.add(examples.lengths[each], examples.open[each], weights[each]);
    }
    return this;
  }

  /** How many instances of equal weight would tell as much. One instance may be many examples. */
  private double instancesFound() {
    double squares = 0;
    for (int each = found.nextSetBit(0); each >= 0; each = found.nextSetBit(each + 1)) {
      squares += weights[each] * (2 * ofInstance[examples.instances[each]] + weights[each]);
      ofInstance[examples.instances[each]] += weights[each];
    }
    found.stream().forEach(each -> ofInstance[examples.instances[each]] = 0);
    return squares == 0 ? 0 : weight * weight / squares;
  }

  /** Spreads a tree's weight over those of a node's examples that had waited as long. */
  private void addFrom(Tree tree, int node, double waited, double ofTree) {
    int from = tree.starts()[node];
    int to = tree.ends()[node];
    int count = 0;
    for (int at = from, stride = 1 + (to - from) / MOST_LOOKED_AT; at < to; at += stride) {
      if (examples.gaps[tree.members()[at]] >= waited) {
        ofNode[count++] = tree.members()[at];
      }
    }
    for (int index = 0; index < count; index++) {
      add(ofNode[index], ofTree / count);
    }
  }

  private void clear() {
    found.clear();
    weight = 0;
    stretched = false;
  }

  private void add(int example, double share) {
    weights[example] = found.get(example) ? weights[example] + share : share;
    found.set(example);
    weight += share;
  }

  /**
   * The waits grow in proportion, until the shortest of them is as long as this one. An instance
   * that has outwaited them all by some time is also expected to go on for up to as long again.
   */
  private void stretch(int[] longest, double waited) {
    stretched = true;
    double least = Math.max(examples.gaps[longest[longest.length - 1]], Double.MIN_NORMAL);
    double overrun = Math.max(0, waited - examples.gaps[longest[0]]);
    List<Outcome> outcomes = new ArrayList<>();
    for (int index = 0; index < longest.length; index++) {
      int example = longest[index];
      double gap =
          waited * Math.max(1, Math.min(examples.gaps[example] / least, MOST_STRETCH))
              + overrun * (longest.length - index) / longest.length;
      outcomes.add(
          new Outcome(
              gap,
              gap + examples.lengths[example] - examples.gaps[example],
              examples.open[example]));
      add(example, 1);
    }
    outcomes.sort(comparing(Outcome::length));
    survival.begin(outcomes.size(), weight);
    outcomes.forEach(each -> survival.add(each.length(), each.open(), 1));
  }

  /** The share that takes longer than so long. */
  double beyond(double length) {
    return survival.beyond(length, forest.overall);
  }

  /** The length within which such a share ends. */
  double quantile(double share) {
    return survival.exceededBy(1 - share, forest.overall);
  }

  /** Whether hardly any example had waited as long. */
  boolean isStretched() {
    return stretched;
  }

  Forest forest() {
    return forest;
  }

  int[] all() {
    return found.stream().toArray();
  }

  double weightOf(int[] some) {
    return Arrays.stream(some).mapToDouble(each -> weights[each]).sum();
  }
}
