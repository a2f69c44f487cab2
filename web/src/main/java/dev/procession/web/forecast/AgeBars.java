package dev.procession.web.forecast;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.WorkQueue;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.page.Bars;
import dev.procession.web.page.Links;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** The backlog by age, as bars that lead to the work queue. */
public final class AgeBars {
  private AgeBars() {}

  /** The youngest come first. There is no bar where nothing runs. */
  public static Bars of(Analysis analysis, FilterBar bar) {
    List<WorkQueue.AgeBand> bands = analysis.queue().byAge();
    return Bars.of(bands, bands.size(), band -> item(band, bar), null);
  }

  private static Bars.Item item(WorkQueue.AgeBand band, FilterBar bar) {
    Duration from = band.from();
    Duration below = band.below();
    String queue =
        Links.with(bar.links().tab(bar.model(), Links.queue(bar.process())), "sort", "-age");
    // A model's own value of that name is what a filter would find.
    if (!bar.model().declares(Vocabulary.AGE.name())) {
      queue = from == null ? queue : Links.plus(queue, "where", "age>=" + from.toSeconds());
      queue = below == null ? queue : Links.plus(queue, "where", "age<" + below.toSeconds());
    }
    String name =
        from == null
            ? "Under " + words(requireNonNull(below))
            : words(from) + (below == null ? " or more" : " to " + words(below));
    return new Bars.Item(
        name,
        BigDecimal.valueOf(band.instances()),
        Wording.number(band.instances()),
        "",
        queue,
        null);
  }

  private static String words(Duration length) {
    return Wording.duration(BigDecimal.valueOf(length.toSeconds()));
  }
}
