package dev.procession.engine.explain;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.procession.engine.model.Lineage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Orders findings, and keeps each in only its strongest guise. */
public record Ranking(Lineage lineage, Overlaps overlaps) {
  /**
   * Whatever goes wrong with an instance also makes it longer, so measures of length come last.
   * Rounding lets a trait and its opposite be equally strong.
   */
  static final Comparator<Finding> STRONGEST_FIRST =
      Comparator.comparing((Finding each) -> each.trait().kind() == Trait.Kind.LENGTH)
          .thenComparingLong(each -> -Math.round(each.strength() * 1e6))
          .thenComparing(each -> each.trait().kind());

  private static final ImmutableMap<Trait.Kind, Integer> MOST =
      ImmutableMap.of(
          Trait.Kind.VALUE, 12,
          Trait.Kind.ACTIVITY, 5,
          Trait.Kind.RESOURCE, 4,
          Trait.Kind.PRESENCE, 3,
          Trait.Kind.PATH, 4,
          Trait.Kind.LENGTH, 3);

  private static final double ALIKE = 0.7;

  /** Enough for two traits that are known to hang together. */
  private static final double ALIKE_IF_RELATED = 0.5;

  /** The overlaps must know all of them. */
  public List<Finding> of(List<Finding> shortlist) {
    List<Finding> kept = new ArrayList<>();
    for (Finding finding : shortlist.stream().sorted(STRONGEST_FIRST).toList()) {
      Trait.Kind kind = finding.trait().kind();
      long ofKind = kept.stream().filter(each -> each.trait().kind() == kind).count();
      if (ofKind < requireNonNull(MOST.get(kind))
          && kept.stream().noneMatch(earlier -> repeats(finding, earlier.trait()))) {
        kept.add(finding);
      }
    }
    return kept;
  }

  private boolean repeats(Finding finding, Trait earlier) {
    Trait trait = finding.trait();
    if (trait.kind() == earlier.kind()
        && trait.isOfValue()
        && trait.names().equals(earlier.names())) {
      // A value offers a further member only if that stands out without the earlier ones.
      return false;
    }
    boolean meet =
        trait.isOnMap()
            && earlier.isOnMap()
            && !Collections.disjoint(trait.names(), earlier.names());
    if (meet && earlier.kind() == Trait.Kind.ACTIVITY) {
      return true;
    }
    // Only what is rarer gives way so. Otherwise a close consequence would hide a cause.
    if (!finding.contrast().isCommoner() && overlaps.followsFrom(trait, earlier)) {
      return true;
    }
    boolean related =
        trait.isOfValue()
            && earlier.isOfValue()
            && lineage.areRelated(trait.names().get(0), earlier.names().get(0));
    double overall = overlaps.overall(trait, earlier);
    return ((meet || related) && overall >= ALIKE_IF_RELATED)
        || (followsPath(trait) && followsPath(earlier) && overall >= ALIKE)
        || Math.min(overall, overlaps.besidesSelection(trait, earlier)) >= ALIKE;
  }

  /** Whether an instance's way through the map may settle it. */
  private boolean followsPath(Trait trait) {
    return switch (trait.kind()) {
      case VALUE -> !lineage.activities(trait.names().get(0)).isEmpty();
      case RESOURCE -> false;
      default -> true;
    };
  }
}
