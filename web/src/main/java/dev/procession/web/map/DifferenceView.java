package dev.procession.web.map;

import org.jspecify.annotations.Nullable;

/**
 * The difference of two maps, as its template shows it.
 *
 * @param chosen how many instances the filter chooses
 * @param others how many they are compared with
 * @param drawing null unless there are some of both
 * @param differs whether anything in the drawing is marked
 */
public record DifferenceView(long chosen, long others, @Nullable Drawing drawing, boolean differs) {
  static DifferenceView of(
      MapDifference difference, MapControls controls, Layouts layouts, MapLinks links) {
    long chosen = difference.chosen().instances();
    long others = difference.others().instances();
    if (chosen == 0 || others == 0) {
      return new DifferenceView(chosen, others, null, false);
    }
    MapExcerpt excerpt = difference.excerpt(controls.activities(), controls.paths());
    return new DifferenceView(
        chosen,
        others,
        Drawing.of(excerpt, difference, layouts, links),
        difference.marksAnyOf(excerpt));
  }
}
