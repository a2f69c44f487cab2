package dev.procession.web.kpi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.procession.ejb.analysis.KpiQueries;
import dev.procession.ejb.analysis.KpiSamples;
import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.catalog.KpiEditor;
import dev.procession.engine.kpi.KpiReader;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.function.Function;

/** Shows what an edit would make of a KPI, and stores nothing. */
@Dependent
public class Previews {
  private final KpiEditor editor;
  private final KpiQueries queries;
  private final KpiSamples samples;

  /**
   * A KPI as it would be.
   *
   * @param sampled how many of the latest of the process's {@code instances} it is computed from
   * @param wouldPark how many of those would be parked
   */
  public record Preview(Tiles.Tile tile, long sampled, long instances, long wouldPark) {}

  @Inject
  Previews(KpiEditor editor, KpiQueries queries, KpiSamples samples) {
    this.editor = editor;
    this.queries = queries;
    this.samples = samples;
  }

  Preview of(Generation generation, String name, JsonNode edit) {
    KpiEditor.Draft draft = editor.draft(generation.processId(), name, edit);
    Function<KpiReader, Tiles.Tile> tile =
        reader -> new Tiles(draft.model(), reader, Instant.now()).small(draft.kpi());
    if (draft.stored()) {
      return queries.atOneMoment(
          generation,
          (summary, reader) ->
              new Preview(tile.apply(reader), summary.instances(), summary.instances(), 0));
    }
    KpiSamples.Sample sample = samples.take(generation, draft.model(), draft.kpi());
    return new Preview(
        tile.apply(sample.reader()),
        sample.instances(),
        queries.summary(generation).instances(),
        sample.newlyParked());
  }
}
