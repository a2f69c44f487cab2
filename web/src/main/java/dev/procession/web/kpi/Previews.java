package dev.procession.web.kpi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ejb.analysis.Analyses;
import dev.procession.ejb.analysis.Breakdowns;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.KpiSamples;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.KpiEditor;
import dev.procession.engine.kpi.KpiReader;
import dev.procession.engine.model.filter.Filter;
import dev.procession.web.filter.FilterLinks;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.function.BiFunction;

/** Shows what an edit would make of a KPI, and stores nothing. */
@Dependent
public class Previews {
  private final KpiEditor editor;
  private final KpiQueries queries;
  private final Analyses analyses;
  private final KpiSamples samples;

  /**
   * A KPI as it would be.
   *
   * @param sampled how many of the latest of the process's {@code instances} it is computed from
   * @param wouldPark how many of those would be parked
   */
  public record Preview(Tiles.Tile tile, long sampled, long instances, long wouldPark) {}

  @Inject
  Previews(KpiEditor editor, KpiQueries queries, Analyses analyses, KpiSamples samples) {
    this.analyses = analyses;
    this.editor = editor;
    this.queries = queries;
    this.samples = samples;
  }

  Preview of(Generation generation, String name, JsonNode edit) {
    KpiEditor.Draft draft = editor.draft(generation.processId(), name, edit);
    BiFunction<KpiReader, Breakdowns, Tiles.Tile> tile =
        (reader, breakdowns) ->
            new Tiles(draft.model(), reader, breakdowns, FilterLinks.NONE).small(draft.kpi());
    if (draft.stored()) {
      Generation edited =
          new Generation(
              generation.id(), generation.processId(), generation.version(), draft.model());
      return analyses.read(
          edited,
          Filter.NONE,
          analysis ->
              queries.read(
                  edited,
                  analysis,
                  (summary, reader) ->
                      new Preview(
                          tile.apply(reader, analysis.kpis()),
                          analysis.count(),
                          analysis.count(),
                          0)));
    }
    KpiSamples.Sample sample = samples.take(generation, draft.model(), draft.kpi());
    return new Preview(
        tile.apply(sample.reader(), sample.breakdowns()),
        sample.instances(),
        queries.summary(generation).instances(),
        sample.newlyParked());
  }
}
