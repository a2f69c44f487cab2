package dev.procession.engine.explain;

import com.google.common.math.DoubleMath;

/**
 * How common a trait is among the selected instances, and among the others.
 *
 * @param with the instances that have it
 */
public record Contrast(Split with, Split all) {
  /** A trait that fewer instances have is not tried. */
  public static final int LEAST_INSTANCES = 5;

  /** How often a random selection may give any finding at all. */
  private static final double FALSE_ALARMS = 0.001;

  /** As 54% against 46%, or 3% against 1%. */
  private static final double LEAST_EFFECT = 0.15;

  private static final double LEAST_DIFFERENCE = 0.01;

  /** The share of the selected instances that have it, from 0 to 1. */
  public double selected() {
    return (double) with.selected() / Math.max(1, all.selected());
  }

  public double others() {
    return (double) with.others() / Math.max(1, all.others());
  }

  /** Whether the selected instances have it more often than the others. */
  public boolean isCommoner() {
    return selected() > others();
  }

  double difference() {
    return Math.abs(selected() - others());
  }

  /** Cohen's h, by which 10% against 1% weighs as much as 60% against 39%. */
  double effect() {
    return 2 * Math.abs(Math.asin(Math.sqrt(selected())) - Math.asin(Math.sqrt(others())));
  }

  /** Whether it is large enough to matter, and no accident of having tried so many traits. */
  boolean standsOut(long tried) {
    return all.hasBoth()
        && with.total() >= LEAST_INSTANCES
        && difference() >= LEAST_DIFFERENCE
        && effect() >= LEAST_EFFECT
        && 2 * chance() * tried < FALSE_ALARMS;
  }

  /** How likely a random selection is to lean as far this way: Fisher's exact test, one-sided. */
  double chance() {
    // Counts within the side that has the trait more often, from what it has up to all it could.
    long side = isCommoner() ? all.selected() : all.others();
    long have = isCommoner() ? with.selected() : with.others();
    long rest = all.total() - side;
    long total = with.total();
    double term =
        Math.exp(
            logChoose(side, have) + logChoose(rest, total - have) - logChoose(all.total(), total));
    double sum = 0;
    for (long count = have; term > sum * 1e-12; count++) {
      sum += term;
      term *= (side - count) / (count + 1.0) * (total - count) / (rest - total + count + 1.0);
    }
    return sum;
  }

  private static double logChoose(long from, long taken) {
    return logFactorial(from) - logFactorial(taken) - logFactorial(from - taken);
  }

  /** Beyond the small ones, by Stirling's series. */
  private static double logFactorial(long number) {
    return number <= 100
        ? Math.log(DoubleMath.factorial((int) number))
        : number * (Math.log((double) number) - 1)
            + Math.log(2 * Math.PI * number) / 2
            + 1.0 / (12 * number);
  }
}
