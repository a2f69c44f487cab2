package dev.procession.engine.forecast;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.sorting.IndirectSort;
import com.google.common.math.Stats;
import com.google.common.math.StatsAccumulator;
import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A random forest that finds, for a situation, the earlier ones that are most like it. What came of
 * those is its forecast. A process changes, so two thirds of the trees know only the instances that
 * started last. Any thread may call it.
 */
final class Forest {
  /** The share of the examples that the trees of each kind know. */
  private static final double[] WINDOWS = {1, 0.1, 0.04};

  private static final int TREES_A_WINDOW = 16;
  private static final int FEWEST_IN_WINDOW = 200;
  private static final int MOST_NAMEABLE = 12;
  private static final int BYTES_AN_EXAMPLE = 64;

  final Examples examples;

  /** Above the number of any example's instance. */
  final int instances;

  final List<Tree> trees = new ArrayList<>();

  /** Of all examples. */
  final Survival overall = new Survival();

  /** Each example's bin for its last step. */
  final byte[] steps;

  /** The same for the values and fields that explain most, by feature and in that order. */
  final Map<Integer, byte[]> nameable = new LinkedHashMap<>();

  /** The examples from the longest gap to the shortest: all, and by the bin of their last step. */
  private final int[] byGap;

  private final int[][] byStep = new int[Feature.BINS][];
  private final Map<Integer, List<Stats>> ranks = new ConcurrentHashMap<>();

  /**
   * Takes what makes the lengths comparable for the choice of splits. It never gives less than 0.
   */
  Forest(List<Examples.Row> unsorted, Features features, DoubleUnaryOperator scale) {
    List<Examples.Row> rows = unsorted.stream().sorted(Examples.Row.SHORTEST_FIRST).toList();
    examples = new Examples(rows);
    instances = Ints.max(examples.instances) + 1;
    overall.begin(rows.size(), rows.size());
    byte[][] bins = new byte[features.size()][rows.size()];
    for (int each = 0; each < rows.size(); each++) {
      overall.add(examples.lengths[each], examples.open[each], 1);
      for (int feature = 0; feature < bins.length; feature++) {
        bins[feature][each] = rows.get(each).bins()[feature];
      }
    }
    TreeGrower grower = new TreeGrower(examples, features, bins, targets(examples, scale));
    for (Tree.Window window : windows(rows)) {
      int[] known =
          IntStream.range(0, rows.size())
              .filter(each -> rows.get(each).started() >= window.first())
              .toArray();
      for (int count = 0; count < TREES_A_WINDOW; count++) {
        trees.add(grower.grow(known, window));
      }
    }
    IntStream.range(0, features.size())
        .filter(each -> features.get(each).predictor().isNameable() && grower.gains()[each] > 0)
        .boxed()
        .sorted(comparing(each -> -grower.gains()[each]))
        .limit(MOST_NAMEABLE)
        .forEach(each -> nameable.put(each, bins[each]));
    steps = bins[Features.STEP];
    byGap =
        IndirectSort.mergesort(
            0, rows.size(), (a, b) -> Double.compare(examples.gaps[b], examples.gaps[a]));
    Arrays.setAll(byStep, bin -> Arrays.stream(byGap).filter(each -> steps[each] == bin).toArray());
  }

  private static List<Tree.Window> windows(List<Examples.Row> rows) {
    long[] starts = rows.stream().mapToLong(Examples.Row::started).sorted().toArray();
    double least =
        (double) FEWEST_IN_WINDOW
            / rows.stream().mapToInt(Examples.Row::instance).distinct().count();
    return Arrays.stream(WINDOWS)
        .map(share -> 1 - Math.min(1, Math.max(share, least)))
        .mapToObj(
            before ->
                new Tree.Window(starts[(int) (before * starts.length)], starts[starts.length - 1]))
        .toList();
  }

  /** An example that is still open gets the mean of those that lasted longer. */
  private static double[] targets(Examples examples, DoubleUnaryOperator scale) {
    double[] targets = new double[examples.size()];
    double sum = 0;
    for (int each = targets.length - 1; each >= 0; each--) {
      int longer = targets.length - 1 - each;
      targets[each] =
          examples.open[each] && longer > 0
              ? sum / longer
              : scale.applyAsDouble(examples.lengths[each]);
      sum += targets[each];
    }
    return targets;
  }

  /**
   * Those with the same last step, or all where they are under so many. The longest gap is first.
   */
  int[] waiters(byte[] bins, int fewest) {
    int[] same = byStep[bins[Features.STEP]];
    return same.length >= fewest ? same : byGap;
  }

  /** For each bin of a nameable feature, the ranks by length of its examples at a step. */
  List<Stats> ranks(int feature, int step) {
    return ranks.computeIfAbsent(
        feature * Feature.BINS + step,
        unused -> {
          byte[] bins = requireNonNull(nameable.get(feature));
          List<StatsAccumulator> byBin =
              Stream.generate(StatsAccumulator::new).limit(Feature.BINS).toList();
          Arrays.stream(byStep[step]).forEach(each -> byBin.get(bins[each]).add(each));
          return byBin.stream().map(StatsAccumulator::snapshot).toList();
        });
  }

  /** About how much heap it takes. */
  int bytes() {
    return BYTES_AN_EXAMPLE * examples.size() + trees.stream().mapToInt(Tree::bytes).sum();
  }
}
