package dev.procession.web.view;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.engine.wording.Wording;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.kpi.Headline;
import dev.procession.web.kpi.Tiles;
import dev.procession.web.page.Freshness;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a view shows to one user at one time, on its page and in its mail alike.
 *
 * @param period in words, with its days
 * @param sections null while the facts are being loaded
 */
public record ViewFigures(
    SavedView view,
    FilterBar bar,
    String period,
    Instant now,
    Freshness freshness,
    @Nullable List<Section> sections) {
  /** What has come of a part. */
  public sealed interface Section permits OfTile, ViewTable, Missing {}

  /** A KPI's tile. */
  public record OfTile(Tiles.Tile tile) implements Section {}

  /** A part that cannot be shown, and why. */
  public record Missing(String title, String reason) implements Section {}

  public String name() {
    return view.content().name();
  }

  public ViewLinks links() {
    return new ViewLinks(bar.process());
  }

  /** The period, the filter and how many instances they leave. */
  public String scope() {
    return ViewWords.joined(
        Stream.of(List.of(period), ViewWords.conditions(bar), List.of(bar.count()))
            .flatMap(List::stream));
  }

  /** What a reader must know before trusting the figures, each as whole sentences. */
  public List<String> warnings() {
    return Stream.concat(
            Stream.of(freshness)
                .filter(Freshness::isBehind)
                .map(each -> "The server is behind. " + each.delay()),
            ViewWords.problems(bar).stream().map(ViewTable::leftOut))
        .toList();
  }

  public String time() {
    return Wording.time(now, bar.model().zone());
  }

  /** Those of its tiles, in their order. */
  public List<Headline> headlines() {
    return requireNonNull(sections).stream()
        .filter(OfTile.class::isInstance)
        .map(section -> ((OfTile) section).tile().headline())
        .toList();
  }
}
