package dev.procession.engine.explain;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.Mark;
import dev.procession.engine.map.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * All that has been counted of the selected instances and the others.
 *
 * @param view the one that the paths among the marks belong to
 */
public record Candidates(
    Split all,
    List<ValueCounts> values,
    Counted<Mark> marks,
    View view,
    Counted<String> resources) {
  /** How many findings of one kind are compared with one another. */
  private static final int MOST_OF_A_KIND = 25;

  /** How many traits have been tried. */
  public long tried() {
    return values.stream().mapToLong(ValueCounts::tried).sum() + marks.tried() + resources.tried();
  }

  /** The strongest traits that stand out and are not given. Some may say the same as others. */
  public List<Finding> shortlist(Givens givens) {
    long tried = tried();
    List<Finding> findings = new ArrayList<>();
    values.forEach(value -> findings.addAll(value.findings(all, tried)));
    marks.splits().forEach((mark, with) -> findings.add(ofMark(mark, with)));
    resources.splits().forEach((name, with) -> findings.add(of(Trait.ofResource(name), with)));
    Multiset<Trait.Kind> taken = EnumMultiset.create(Trait.Kind.class);
    List<Finding> shortlist = new ArrayList<>();
    findings.removeIf(each -> !each.contrast().standsOut(tried) || givens.covers(each));
    findings.sort(Ranking.STRONGEST_FIRST);
    for (Finding finding : findings) {
      if (taken.add(finding.trait().kind(), 1) < MOST_OF_A_KIND) {
        shortlist.add(finding);
      }
    }
    return shortlist;
  }

  /** A finding with the instances that its filter was seen to choose, if it still stands out. */
  public Optional<Finding> recounted(Finding finding, Split with) {
    return Optional.of(new Finding(finding.trait(), new Contrast(with, all), finding.rates()))
        .filter(each -> each.contrast().standsOut(tried()));
  }

  private Finding ofMark(Mark mark, Split with) {
    if (mark.kind() != MapKind.ACTIVITY) {
      return of(Trait.ofPath(mark, view), with);
    }
    boolean done = new Contrast(with, all).isCommoner();
    return of(Trait.ofActivity(mark.name(), done), done ? with : all.minus(with));
  }

  private Finding of(Trait trait, Split with) {
    return new Finding(trait, new Contrast(with, all), List.of());
  }
}
