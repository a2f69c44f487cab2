package dev.procession.engine.forecast;

import com.carrotsearch.hppc.BitMixer;
import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.google.common.math.DoubleMath;
import com.google.common.math.StatsAccumulator;
import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Grows the trees of a forest. Each chooses its splits on a random half of the instances, and then
 * fills its leaves with all. A split that fits its own half by chance therefore does not make the
 * range too narrow. For one thread.
 */
final class TreeGrower {
  private static final int FEWEST_IN_LEAF = 2;
  private static final int FEWEST_WAITERS = 2;
  private static final int MOST_IN_LEAF = 32;
  private static final int DEEPEST = 40;

  /** A node tries so few features that each is tried about so often on the way to a leaf. */
  private static final double TRIES_A_PATH = 2.2;

  private static final double FEWEST_TRIED = 5;

  /** The mean of a text counts as if so many examples with the node's mean had that text too. */
  private static final double PRIOR = 10;

  /** Cutting sorted random means in two explains about this share of their variance. */
  private static final double BY_CHANCE = 0.7;

  private final Examples examples;
  private final Features features;
  private final byte[][] bins;
  private final double[] targets;
  private final SplittableRandom random = new SplittableRandom(1);
  private final double[] gains;
  private final int[] counts = new int[Feature.BINS];
  private final double[] sums = new double[Feature.BINS];
  private final BitSet instances = new BitSet();
  private final IntArrayList asked = new IntArrayList();
  private final LongArrayList masks = new LongArrayList();
  private final IntArrayList children = new IntArrayList();
  private final IntArrayList members = new IntArrayList();
  private final double shareTried;

  private int decisive;

  private record Split(int feature, long mask, double gain) {}

  /**
   * Some examples that are to be split.
   *
   * @param noise what one more group of them would gain by chance. Those of one instance count as
   *     one.
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Part(int[] rows, int from, int to, double mean, double noise) {}

  /**
   * Begins a forest.
   *
   * @param bins by feature, then by example
   * @param targets for each example, the number whose variance the splits are to lessen
   */
  TreeGrower(Examples examples, Features features, byte[][] bins, double[] targets) {
    this.examples = examples;
    this.features = features;
    this.bins = bins;
    this.targets = targets;
    gains = new double[features.size()];
    double depth = Math.max(1, DoubleMath.log2(targets.length / 16.0));
    shareTried = Math.max(TRIES_A_PATH / depth, FEWEST_TRIED / features.size());
  }

  /** How much each feature has explained in the trees so far. */
  double[] gains() {
    return gains;
  }

  /** Grows one of some examples, which it reorders. */
  Tree grow(int[] all, Tree.Window window) {
    asked.clear();
    masks.clear();
    children.clear();
    decisive = decisive();
    long salt = random.nextLong();
    int[] half =
        Arrays.stream(all)
            .filter(each -> BitMixer.mix64(salt + examples.instances[each]) < 0)
            .toArray();
    divide(addNode(), half, 0, half.length, 0);
    int nodes = asked.size();
    Tree empty =
        new Tree(
            window,
            asked.toArray(),
            masks.toArray(),
            children.toArray(),
            new int[nodes],
            new int[nodes],
            new float[nodes],
            new int[0]);
    members.clear();
    fill(empty, 0, all, 0, all.length);
    return new Tree(
        window,
        empty.features(),
        empty.masks(),
        empty.children(),
        empty.starts(),
        empty.ends(),
        empty.longGaps(),
        members.toArray());
  }

  /**
   * The feature that has explained more than a third of what the last step has not, if any. Every
   * node tries it, since a tree that overlooks it would blur a clear difference.
   */
  private int decisive() {
    double rest = Arrays.stream(gains).sum() - gains[Features.STEP];
    return IntStream.range(0, gains.length)
        .filter(each -> each != Features.STEP && gains[each] > rest / 3)
        .findFirst()
        .orElse(Features.STEP);
  }

  private int addNode() {
    asked.add(Tree.LEAF);
    masks.add(0);
    children.add(0);
    return asked.size() - 1;
  }

  private void divide(int node, int[] rows, int from, int to, int depth) {
    if (to - from < 2 * FEWEST_IN_LEAF || depth == DEEPEST) {
      return;
    }
    Part part = part(rows, from, to);
    Split best = null;
    for (int feature = 0; feature < features.size() && part.noise() > 0; feature++) {
      if (random.nextDouble() < shareTried || feature == Features.STEP || feature == decisive) {
        best = better(best, feature, part);
      }
    }
    if (best != null) {
      gains[best.feature()] += best.gain();
      asked.set(node, best.feature());
      masks.set(node, best.mask());
      int first = addNode();
      addNode();
      children.set(node, first);
      int middle = partition(node, rows, from, to);
      divide(first, rows, from, middle, depth + 1);
      divide(first + 1, rows, middle, to, depth + 1);
    }
  }

  private Part part(int[] rows, int from, int to) {
    StatsAccumulator all = new StatsAccumulator();
    instances.clear();
    for (int at = from; at < to; at++) {
      all.add(targets[rows[at]]);
      instances.set(examples.instances[rows[at]]);
    }
    return new Part(
        rows,
        from,
        to,
        all.mean(),
        all.populationVariance() * (to - from) / instances.cardinality());
  }

  /** The best split by a feature, if it beats the best so far. */
  private @Nullable Split better(@Nullable Split soFar, int feature, Part part) {
    Arrays.fill(counts, 0);
    Arrays.fill(sums, 0);
    byte[] column = bins[feature];
    long present = 0;
    for (int at = part.from(); at < part.to(); at++) {
      int row = part.rows()[at];
      counts[column[row]]++;
      sums[column[row]] += targets[row];
      present |= 1L << column[row];
    }
    int all = part.to() - part.from();
    int[] order = features.get(feature).isText() ? byMean(part.mean()) : null;
    // Without this, a text with many values would win for its many ways to be split.
    double handicap = order == null ? 0 : BY_CHANCE * part.noise() * (Long.bitCount(present) - 2);
    Split best = soFar;
    long mask = 0;
    int count = 0;
    double sum = 0;
    for (int place = 0; place < Feature.BINS && all - count >= FEWEST_IN_LEAF; place++) {
      int bin = order == null ? place : order[place];
      mask |= 1L << bin;
      count += counts[bin];
      sum += sums[bin];
      if (counts[bin] > 0 && count >= FEWEST_IN_LEAF && all - count >= FEWEST_IN_LEAF) {
        double excess = sum - count * part.mean();
        double gain = excess * excess * all / count / (all - count) - handicap;
        if (gain > (best == null ? 0 : best.gain())) {
          best = new Split(feature, mask, gain);
        }
      }
    }
    return best;
  }

  /**
   * Texts have no order, so they get that of their means. The bits of floats above 0 sort as they
   * do.
   */
  private int[] byMean(double mean) {
    long[] keyed = new long[Feature.BINS];
    for (int bin = 0; bin < keyed.length; bin++) {
      float drawn = (float) ((sums[bin] + PRIOR * mean) / (counts[bin] + PRIOR));
      keyed[bin] = (long) Float.floatToIntBits(drawn) * Feature.BINS + bin;
    }
    Arrays.sort(keyed);
    int[] order = new int[keyed.length];
    Arrays.setAll(order, place -> (int) (keyed[place] % Feature.BINS));
    return order;
  }

  /** Moves the rows of a node's first child to the front, and returns where the second's begin. */
  private int partition(int node, int[] rows, int from, int to) {
    byte[] column = bins[asked.get(node)];
    long mask = masks.get(node);
    int middle = from;
    for (int at = from; at < to; at++) {
      int row = rows[at];
      if (((mask >>> column[row]) & 1) != 0) {
        rows[at] = rows[middle];
        rows[middle++] = row;
      }
    }
    return middle;
  }

  /**
   * Gives a node its examples, and returns their longest gaps in rising order. A large leaf keeps
   * an even choice, from its shortest examples to its longest.
   */
  private double[] fill(Tree tree, int node, int[] rows, int from, int to) {
    tree.starts()[node] = members.size();
    double[] gaps;
    if (asked.get(node) == Tree.LEAF) {
      Arrays.sort(rows, from, to);
      double offset = random.nextDouble();
      gaps = new double[Math.min(to - from, MOST_IN_LEAF)];
      for (int index = 0; index < gaps.length; index++) {
        int kept = rows[from + (int) ((index + offset) * (to - from) / gaps.length)];
        members.add(kept);
        gaps[index] = examples.gaps[kept];
      }
    } else {
      int middle = partition(node, rows, from, to);
      gaps =
          Doubles.concat(
              fill(tree, children.get(node), rows, from, middle),
              fill(tree, children.get(node) + 1, rows, middle, to));
    }
    tree.ends()[node] = members.size();
    Arrays.sort(gaps);
    double[] longest =
        Arrays.copyOfRange(gaps, Math.max(0, gaps.length - FEWEST_WAITERS), gaps.length);
    tree.longGaps()[node] = longest.length == 0 ? 0 : (float) longest[0];
    return longest;
  }
}
