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
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says what a forecast rests on, as in "Like 412 earlier instances after Held, with region East".
 * It names what matters to the forest, is true of this instance, and is much commoner among its
 * neighbours than among all examples. The count is of the neighbours of which all that is true.
 */
record Basis(Model model, Features features, Neighbourhood neighbours) {
  private static final int MOST_NAMED = 2;
  private static final int FEWEST_INSTANCES = 10;

  /** What is named must hold for so much of the neighbours' weight. */
  private static final double MOST = 0.7;

  /** That must be so much more than among all examples. */
  private static final double LEAST_LEAD = 0.2;

  /** The outcomes with it and without it must differ by so many standard errors. */
  private static final double LEAST_ERRORS = 4;

  /** They must also differ by this share of all ranks. */
  private static final double LEAST_EFFECT = 0.01;

  /** It holds for some bins of its feature. */
  private record Clause(Supplier<String> words, IntPredicate holds) {}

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
    List<String> sources = new ArrayList<>();
    for (int feature : forest.nameable.keySet()) {
      Clause clause =
          named.size() < MOST_NAMED && bins[feature] > 0
              ? clause(feature, bins[feature], alike)
              : null;
      String name = features.get(feature).predictor().name();
      // A value is often made of a field, and would say the same again.
      if (clause != null
          && sources.stream().noneMatch(other -> model.lineage().areRelated(name, other))
          && instances(those(alike, feature, clause.holds())) >= FEWEST_INSTANCES) {
        sources.add(name);
        named.add(clause.words().get());
        alike = those(alike, feature, clause.holds());
      }
    }
    return "Like "
        + Wording.count(instances(alike), "earlier instance")
        + where
        + (named.isEmpty()
            ? ""
            : (where.isEmpty() ? "" : ",") + " with " + String.join(" and ", named));
  }

  private long instances(int[] examples) {
    return Arrays.stream(examples)
        .map(each -> neighbours.forest().examples.instances[each])
        .distinct()
        .count();
  }

  private @Nullable Clause clause(int index, int own, int[] alike) {
    Feature feature = features.get(index);
    List<Stats> byBin = neighbours.forest().ranks(index, neighbours.forest().steps[alike[0]]);
    String name = Fields.words(feature.predictor().name());
    List<Clause> tried = new ArrayList<>();
    if (feature.isText()) {
      String text = feature.texts().get(own - 1);
      String shown = text.equals("true") ? "yes" : text.equals("false") ? "no" : text;
      // "Group 73" needs no "group" before it.
      boolean speaks = Ascii.toLowerCase(shown).startsWith(Ascii.toLowerCase(name) + " ");
      tried.add(new Clause(() -> speaks ? shown : name + " " + shown, bin -> bin == own));
    } else {
      for (int bin = 2; bin <= feature.floors().length; bin++) {
        int cut = bin;
        tried.add(
            own >= cut
                ? new Clause(() -> name + " at least " + floor(feature, cut), each -> each >= cut)
                : new Clause(
                    () -> name + " below " + floor(feature, cut), each -> each > 0 && each < cut));
      }
    }
    return tried.stream()
        .map(each -> Map.entry(each, difference(byBin, each.holds())))
        .max(Map.Entry.comparingByValue())
        .filter(best -> best.getValue() > LEAST_ERRORS)
        .map(Map.Entry::getKey)
        .filter(best -> isTypical(best.holds(), byBin, index, alike))
        .orElse(null);
  }

  private boolean isTypical(IntPredicate holds, List<Stats> byBin, int feature, int[] alike) {
    double here = neighbours.weightOf(those(alike, feature, holds)) / neighbours.weightOf(alike);
    return here >= MOST
        && among(byBin, holds).count() < (here - LEAST_LEAD) * among(byBin, bin -> true).count();
  }

  /** By how many standard errors the outcomes with it and without it differ, at the same step. */
  private double difference(List<Stats> byBin, IntPredicate holds) {
    StatsAccumulator with = among(byBin, holds);
    StatsAccumulator without = among(byBin, holds.negate());
    if (with.count() < 2 || without.count() < 2) {
      return 0;
    }
    double gap = Math.abs(with.mean() - without.mean());
    double error =
        Math.sqrt(
            among(byBin, bin -> true).sampleVariance()
                * (1.0 / with.count() + 1.0 / without.count()));
    return gap > LEAST_EFFECT * neighbours.forest().examples.size() ? gap / error : 0;
  }

  /** Leaves out the examples that lack the feature. */
  private static StatsAccumulator among(List<Stats> byBin, IntPredicate holds) {
    StatsAccumulator all = new StatsAccumulator();
    for (int bin = 1; bin < byBin.size(); bin++) {
      if (holds.test(bin)) {
        all.addAll(byBin.get(bin));
      }
    }
    return all;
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
