package dev.procession.engine.forecast;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.math.Stats;
import com.google.common.math.StatsAccumulator;
import dev.procession.engine.field.Column;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Says what a forecast rests on, as in "Like 412 earlier instances after Held, with region East".
 * It names what matters to the forest, is true of this instance, and is much commoner among its
 * neighbours than among all examples. The count is of the neighbours of which all that is true.
 */
record Basis(Model model, Features features, Neighbourhood neighbours) {
  private static final int MOST_NAMED = 2;

  /** What is named must hold for so much of the neighbours' weight. */
  private static final double MOST = 0.7;

  /** That must be so much more than among all examples. */
  private static final double LEAST_LEAD = 0.2;

  /** The outcomes with it and without it must differ by so many standard errors. */
  private static final double LEAST_ERRORS = 3.5;

  /** They must also differ by this share of all ranks. */
  private static final double LEAST_EFFECT = 0.01;

  /** It holds for some bins of its feature. */
  private record Clause(String words, IntPredicate holds) {}

  String words(byte[] bins) {
    Forest forest = neighbours.forest();
    int[] alike = neighbours.all();
    String where = "";
    int step = bins[Features.STEP];
    int[] atStep = those(alike, each -> forest.steps[each] == step);
    if (step > 0 && neighbours.weightOf(atStep) >= neighbours.weightOf(alike) / 2) {
      alike = atStep;
      where = " after " + features.get(Features.STEP).texts().get(step - 1);
    }
    if (neighbours.isStretched()) {
      return "A rough guess: hardly any earlier instance waited this long" + where;
    }
    List<String> named = new ArrayList<>();
    Set<String> labels = new HashSet<>();
    for (int feature : forest.nameable.keySet()) {
      Clause clause =
          named.size() < MOST_NAMED && bins[feature] > 0
              ? clause(feature, bins[feature], alike)
              : null;
      // A value is often a copy of the field of the same name.
      if (clause != null && labels.add(Fields.words(features.get(feature).predictor().name()))) {
        named.add(clause.words());
        alike = those(alike, feature, clause.holds());
      }
    }
    long instances =
        Arrays.stream(alike).map(each -> forest.examples.instances[each]).distinct().count();
    return "Like "
        + Wording.count(instances, "earlier instance")
        + where
        + (named.isEmpty()
            ? ""
            : (where.isEmpty() ? "" : ",") + " with " + String.join(" and ", named));
  }

  private @Nullable Clause clause(int index, int own, int[] alike) {
    Feature feature = features.get(index);
    byte[] bins = requireNonNull(neighbours.forest().nameable.get(index));
    String name = Fields.words(feature.predictor().name());
    List<Clause> tried = new ArrayList<>();
    if (feature.isText()) {
      String text = feature.texts().get(own - 1);
      String shown = text.equals("true") ? "yes" : text.equals("false") ? "no" : text;
      // "Group 73" needs no "group" before it.
      boolean speaks = Ascii.toLowerCase(shown).startsWith(Ascii.toLowerCase(name) + " ");
      tried.add(new Clause(speaks ? shown : name + " " + shown, bin -> bin == own));
    } else {
      int[] sorted = Arrays.stream(alike).map(each -> bins[each]).sorted().toArray();
      int low = Math.min(own, sorted[sorted.length / 5]);
      int high = Math.max(own, sorted[sorted.length * 4 / 5]);
      if (low > 1) {
        tried.add(new Clause(name + " at least " + floor(feature, low), bin -> bin >= low));
      }
      if (high < feature.floors().length) {
        tried.add(
            new Clause(name + " below " + floor(feature, high + 1), bin -> bin > 0 && bin <= high));
      }
    }
    return tried.stream()
        .filter(each -> setsApart(each.holds(), index, alike))
        .findFirst()
        .orElse(null);
  }

  /** It is judged among the examples at the same step that have the feature at all. */
  private boolean setsApart(IntPredicate holds, int feature, int[] alike) {
    double here = neighbours.weightOf(those(alike, feature, holds)) / neighbours.weightOf(alike);
    if (here < MOST) {
      return false;
    }
    Forest forest = neighbours.forest();
    List<Stats> byBin = forest.ranks(feature, forest.steps[alike[0]]);
    StatsAccumulator with = new StatsAccumulator();
    StatsAccumulator without = new StatsAccumulator();
    for (int bin = 1; bin < byBin.size(); bin++) {
      (holds.test(bin) ? with : without).addAll(byBin.get(bin));
    }
    if (with.count() < 2 || without.count() < 2) {
      return false;
    }
    double error =
        Math.sqrt(
            with.sampleVariance() / with.count() + without.sampleVariance() / without.count());
    return Math.abs(with.mean() - without.mean())
            > Math.max(LEAST_ERRORS * error, LEAST_EFFECT * forest.examples.size())
        && with.count() < (here - LEAST_LEAD) * (with.count() + without.count());
  }

  private String floor(Feature feature, int bin) {
    BigDecimal value = new BigDecimal(Float.toString(feature.floors()[bin - 1]));
    Column column = model.vocabulary().values().get(feature.predictor().name());
    return column != null && column.isDuration()
        ? Wording.duration(value, column.basis())
        : Wording.number(value);
  }

  private int[] those(int[] examples, int feature, IntPredicate holds) {
    byte[] bins = requireNonNull(neighbours.forest().nameable.get(feature));
    return those(examples, each -> holds.test(bins[each]));
  }

  private static int[] those(int[] examples, IntPredicate holds) {
    return Arrays.stream(examples).filter(holds).toArray();
  }
}
