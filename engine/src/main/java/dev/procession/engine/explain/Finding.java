package dev.procession.engine.explain;

import com.google.common.collect.ImmutableListMultimap;
import dev.procession.engine.model.filter.Vocabulary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * A trait that sets the selected instances apart.
 *
 * @param rates how the selection is spread over the trait's value or field, if it has one
 */
public record Finding(Trait trait, Contrast contrast, List<Rate> rates) {
  /** That something is rare says less than what is common in its place. */
  private static final double WEIGHT_OF_RARER = 0.8;

  /** A path must be clearly stronger than its activity to be named in its place. */
  private static final double WEIGHT_OF_PATH = 0.85;

  /**
   * The instances with one member of a value, or within one band of a number.
   *
   * @param value such as "North", "2" or "5 days to under 10 days"
   * @param parameters those of the filter that chooses them
   */
  public record Rate(String value, ImmutableListMultimap<String, String> parameters, Split split) {
    /** The share of them that is selected, from 0 to 1. */
    public double share() {
      return (double) split.selected() / split.total();
    }
  }

  double strength() {
    return contrast.effect()
        * (contrast.isCommoner() ? 1 : WEIGHT_OF_RARER)
        * (trait.kind() == Trait.Kind.PATH ? WEIGHT_OF_PATH : 1);
  }

  /** Such as "Reassignments is at least 1: 63% of these, 36% of the others". */
  public String text(Vocabulary vocabulary) {
    return "%s: %s of these, %s of the others"
        .formatted(
            trait.words(vocabulary),
            percent(contrast.selected(), 0),
            percent(contrast.others(), 0));
  }

  /** A share with some decimal places, and with more where it would seem to be none or all. */
  public static String percent(double share, int places) {
    double margin = 100 * Math.min(share, 1 - share);
    int needed = margin == 0 || margin >= 0.95 ? 0 : (int) Math.ceil(-Math.log10(margin));
    return BigDecimal.valueOf(share)
            .movePointRight(2)
            .setScale(margin == 0 ? 0 : Math.max(places, needed), RoundingMode.HALF_UP)
            .toPlainString()
        + "%";
  }
}
