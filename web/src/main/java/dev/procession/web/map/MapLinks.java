package dev.procession.web.map;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.map.View;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilterLinks;
import dev.procession.web.page.Links;

/** The addresses that narrow a page's filter to the instances behind the counts on a map. */
public record MapLinks(FilterBar bar, View view) {
  /**
   * Where a count leads.
   *
   * @param instances the list of its instances
   * @param narrowed the present page, with only those
   */
  public record Target(String instances, String narrowed) {}

  public Target activity(String name) {
    return of(
        ImmutableListMultimap.of(view == View.STEPS && !hasPath() ? "activity" : "has", name));
  }

  /** Beside {@code next}, each {@code activity} is the start of a path. */
  private boolean hasPath() {
    return Links.multimap(bar.address()).containsKey("next");
  }

  public Target standing(String name) {
    return of(ImmutableListMultimap.of("standing", name));
  }

  public Target variant(String id) {
    return of(ImmutableListMultimap.of("variant", id));
  }

  Target path(MapExcerpt.Path path) {
    if (path.from().equals(MapExcerpt.START)) {
      return of(ImmutableListMultimap.of("first", path.to()));
    }
    return of(
        path.to().equals(MapExcerpt.END)
            ? ImmutableListMultimap.of("last", path.from())
            : ImmutableListMultimap.of("activity", path.from(), "next", path.to()));
  }

  private Target of(ListMultimap<String, String> part) {
    // Several variants would be alternatives, and widen the filter.
    String base =
        part.containsKey("variant") ? Links.without(bar.address(), "variant") : bar.address();
    String narrowed =
        Links.with(FilterLinks.plus(base, part), "view", view == View.STEPS ? "steps" : null);
    return new Target(new FilterLinks(narrowed).to(Links.instances(bar.process())), narrowed);
  }
}
