package dev.procession.engine.explain;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which of some traits the same instances have, in a sample of the selected ones and of the others.
 */
public final class Overlaps {
  private final List<Trait> traits;
  private final Side selected;
  private final Side others;

  /** For each trait, the instances of one side that have it. */
  private record Side(List<BitSet> having, int size) {
    static Side of(List<BitSet> instances, int traits) {
      List<BitSet> having = Stream.generate(BitSet::new).limit(traits).toList();
      for (int index = 0; index < instances.size(); index++) {
        int instance = index;
        instances.get(index).stream().forEach(trait -> having.get(trait).set(instance));
      }
      return new Side(having, instances.size());
    }

    double share(int trait) {
      return (double) having.get(trait).cardinality() / size;
    }

    double covariance(int one, int other) {
      BitSet both = (BitSet) having.get(one).clone();
      both.and(having.get(other));
      return (double) both.cardinality() / size - share(one) * share(other);
    }
  }

  /** Each instance is given as the places of the traits that it has. */
  public Overlaps(List<Trait> traits, List<BitSet> selected, List<BitSet> others) {
    this.traits = traits;
    this.selected = Side.of(selected, traits.size());
    this.others = Side.of(others, traits.size());
  }

  /** How far two traits go together or exclude each other, from 0 to 1. */
  double overall(Trait one, Trait other) {
    return correlation(one, other, true);
  }

  /** The same within each side. Two traits that merely both fit the selection well have 0. */
  double besidesSelection(Trait one, Trait other) {
    return correlation(one, other, false);
  }

  /**
   * Whether most of a trait's difference between the sides is gone once another is held fixed. If
   * Ann did many of the selected instances, Bo did few of them for that reason alone.
   */
  boolean followsFrom(Trait trait, Trait reason) {
    int one = traits.indexOf(trait);
    int other = traits.indexOf(reason);
    double spread = covariance(other, other, true);
    double left = gap(one) * spread - covariance(one, other, true) * gap(other);
    return left * Math.signum(gap(one)) < Math.abs(gap(one)) * covariance(other, other, false) / 3;
  }

  private double correlation(Trait first, Trait second, boolean across) {
    int one = traits.indexOf(first);
    int other = traits.indexOf(second);
    double spread = Math.sqrt(covariance(one, one, across) * covariance(other, other, across));
    return spread > 0 ? Math.abs(covariance(one, other, across)) / spread : 0;
  }

  private double covariance(int one, int other, boolean across) {
    double within = (selected.covariance(one, other) + others.covariance(one, other)) / 2;
    return across ? within + gap(one) * gap(other) / 4 : within;
  }

  private double gap(int trait) {
    return selected.share(trait) - others.share(trait);
  }
}
