package dev.procession.engine.map;

import dev.procession.engine.tally.Tallies;
import java.util.ArrayList;
import java.util.List;

/** Builds a map from tallies in memory, as the server does from stored ones. */
public final class TallyMaps {
  private TallyMaps() {}

  public static ProcessMap of(View view, Tallies tallies) {
    List<ProcessMap.Row> rows = new ArrayList<>();
    for (var entry : tallies.nonZero().entrySet()) {
      Tallies.Key key = entry.getKey();
      Tallies.Tally sum = entry.getValue();
      rows.add(
          new ProcessMap.Row(
              key.kind(),
              key.name(),
              key.target(),
              sum.count(),
              sum.timed(),
              sum.seconds(),
              sum.detail()));
    }
    return ProcessMap.of(view, rows);
  }
}
