package dev.procession.web.view;

import dev.procession.ejb.analysis.Analysis;
import dev.procession.ejb.analysis.InstanceOrder;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.fact.Facts;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.delivery.view.SavedView;
import dev.procession.ejb.delivery.view.ViewContent;
import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.ejb.node.Clock;
import dev.procession.ejb.operations.StatusReader;
import dev.procession.ejb.user.User;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.model.Model;
import dev.procession.web.filter.BarReader;
import dev.procession.web.filter.FilterBar;
import dev.procession.web.filter.FilteredPages.Filtered;
import dev.procession.web.instance.FirstInstances;
import dev.procession.web.instance.InstanceList;
import dev.procession.web.kpi.Tiles;
import dev.procession.web.page.Freshness;
import dev.procession.web.page.Links;
import dev.procession.web.view.ViewFigures.Section;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Computes a view for a user. Its page and its mail both come from here. Any thread may call it.
 */
@Dependent
class ViewReader {
  private final BarReader bars;
  private final KpiQueries kpis;
  private final FirstInstances instances;
  private final StatusReader statuses;
  private final Clock clock;

  /**
   * What is asked for.
   *
   * @param listed how many instances of a list to read
   */
  record Question(
      User user, Generation generation, SavedView view, Facts.Wait patience, int listed) {}

  @Inject
  ViewReader(
      BarReader bars,
      KpiQueries kpis,
      FirstInstances instances,
      StatusReader statuses,
      Clock clock) {
    this.bars = bars;
    this.kpis = kpis;
    this.instances = instances;
    this.statuses = statuses;
    this.clock = clock;
  }

  Freshness freshness(Generation generation) {
    return Freshness.of(statuses.read(generation), generation.model().zone());
  }

  ViewFigures read(Question question) {
    Model model = question.generation().model();
    ViewContent content = question.view().content();
    Freshness freshness = freshness(question.generation());
    Instant now = clock.instant();
    Filtered<Map<String, Tiles.Tile>> tiles =
        read(
            question,
            Links.dashboard(model.process()) + ViewQuery.of(content.query()).suffix(),
            (analysis, bar) -> tiles(question, analysis, bar));
    FilterBar bar = tiles.bar();
    ViewWords words = new ViewWords(model);
    return new ViewFigures(
        question.view(),
        bar,
        bar.period() == null ? words.period(bar) : words.dated(bar.period(), now),
        now,
        freshness,
        tiles.content() == null ? null : sections(question, bar, tiles.content()));
  }

  /** Null if the facts have fallen behind meanwhile. */
  private @Nullable List<Section> sections(
      Question question, FilterBar bar, Map<String, Tiles.Tile> tiles) {
    // What the view's own filter has lost is said once, above all parts.
    ViewQuery readable = new ViewQuery(Links.parameters(bar.address()));
    List<Section> sections = new ArrayList<>();
    for (ViewPart part : question.view().content().parts()) {
      Section section =
          switch (part.kind()) {
            case TILE -> tile(bar.model(), part, tiles.get(part.text()));
            case TABLE ->
                read(
                        question,
                        Links.explore(bar.process()) + ViewQuery.inView(part, readable).suffix(),
                        (analysis, own) -> new ExploredTable(part, own, analysis).read())
                    .content();
            case LIST -> list(question, part, ViewQuery.inView(part, readable));
          };
      if (section == null) {
        return null;
      }
      sections.add(section);
    }
    return sections;
  }

  private static Section tile(Model model, ViewPart part, Tiles.@Nullable Tile tile) {
    return tile == null
        ? new ViewFigures.Missing(
            new ViewWords(model).title(part), "The model no longer has this KPI.")
        : new ViewFigures.OfTile(tile);
  }

  /** By name, all at one moment so that they agree with each other. */
  private Map<String, Tiles.Tile> tiles(Question question, Analysis analysis, FilterBar bar) {
    List<Kpi> shown =
        question.view().content().parts().stream()
            .filter(part -> part.kind() == ViewPart.Kind.TILE)
            .flatMap(part -> bar.model().kpi(part.text()).stream())
            .toList();
    analysis.kpis().expect(shown);
    return kpis.read(
        question.generation(),
        analysis,
        (summary, reader) -> {
          Tiles tiles = new Tiles(bar.model(), reader, analysis.kpis(), bar.links());
          return shown.stream()
              .collect(Collectors.toMap(Kpi::name, kpi -> tiles.small(bar.inPeriod(kpi))));
        });
  }

  private @Nullable Section list(Question question, ViewPart part, ViewQuery query) {
    Model model = question.generation().model();
    try {
      InstanceOrder order = FirstInstances.order(model, query.first("sort"));
      Filtered<Supplier<InstanceList>> read =
          read(
              question,
              Links.instances(model.process()) + query.suffix(),
              (analysis, bar) ->
                  instances.choose(question.generation(), analysis, bar, order, question.listed()));
      return read.content() == null ? null : new ListedTable(part, read.content().get()).table();
    } catch (Mismatch e) {
      return new ViewFigures.Missing(
          new ViewWords(model).title(part),
          "The process no longer has what this list is sorted by.");
    }
  }

  private <T> Filtered<T> read(
      Question question, String address, BiFunction<Analysis, FilterBar, T> reading) {
    Generation generation = question.generation();
    return bars.read(
        question.user(), generation, bars.bar(generation, address), question.patience(), reading);
  }
}
