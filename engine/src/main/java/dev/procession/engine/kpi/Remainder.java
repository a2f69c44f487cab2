package dev.procession.engine.kpi;

/** What the rest of a period will add to a KPI, and how uncertain that is. */
record Remainder(double mean, double variance) {
  /** Four in five values of a normal distribution lie within so many standard deviations. */
  static final double RANGE = 1.2816;

  /** Beyond this, the approximation of the gamma distribution fails. */
  private static final double MOST_SKEW = 0.4;

  /**
   * Weighs two estimates by how certain each is. Both rest on the same past, so the variance is
   * twice that of independent ones, and grows where they disagree.
   */
  Remainder and(Remainder other) {
    if (variance == 0) {
      return this;
    }
    double weight = variance / (variance + other.variance);
    double gap = other.mean - mean;
    return new Remainder(mean + weight * gap, 2 * (1 - weight) * (variance + weight * gap * gap));
  }

  /**
   * The amount that lies so many standard deviations from the middle. One that cannot be negative
   * is skewed, as a few large orders make it: it follows a gamma distribution, in the approximation
   * of Wilson and Hilferty.
   */
  double at(double deviations, boolean canFall) {
    if (canFall) {
      return mean + deviations * Math.sqrt(variance);
    }
    if (mean <= 0) {
      return Math.max(0, deviations * Math.sqrt(variance));
    }
    double skew = Math.min(MOST_SKEW, variance / (9 * mean * mean));
    return mean * Math.pow(Math.max(0, 1 - skew + deviations * Math.sqrt(skew)), 3);
  }
}
