package dev.procession.ejb.analysis;

import dev.procession.ejb.store.Database;
import dev.procession.engine.map.MapKind;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.map.View;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads what the tallies hold of a generation's whole map. Any thread may call it. */
@Dependent
public class ProcessMaps {
  private final Database database;

  @Inject
  ProcessMaps(Database database) {
    this.database = database;
  }

  /** The map without medians, and without its variants, which can be as many as the instances. */
  public ProcessMap map(int generation, View view) {
    List<String> kinds =
        Stream.of(MapKind.values())
            .filter(kind -> kind != MapKind.VARIANT && kind != MapKind.DIAGRAM)
            .flatMap(kind -> kind.in(view).stream())
            .toList();
    String query =
        """
        select t.kind, t.name, t.target, t.count, t.timed, t.seconds, t.detail
        from StoredTally t where t.generation = ?1 and t.kind in ?2
        """;
    return ProcessMap.of(
        view,
        database.call(
            sql -> sql.select(query, ProcessMap.Row.class, generation, kinds).getResultList()));
  }

  /** Steps where the process has {@code start} events, and otherwise events. */
  public View suited(int generation) {
    String query = "SELECT count(*) FROM tally WHERE generation_id = ? AND kind = ? AND count > 0";
    return database.call(sql -> sql.number(query, generation, MapKind.WITH_STARTS)) > 0
        ? View.STEPS
        : View.EVENTS;
  }

  /** The activities of some variants, by their IDs. */
  Map<String, List<String>> activities(int generation, View view, List<String> variants) {
    Map<String, List<String>> activities = new HashMap<>();
    database.run(
        sql ->
            sql.each(
                "SELECT name, detail FROM tally "
                    + "WHERE generation_id = ? AND kind = ANY (?) AND name = ANY (?)",
                row ->
                    activities.put(
                        row.getString(1),
                        ProcessMap.Variant.of(row.getString(1), row.getString(2), 0).activities()),
                generation,
                MapKind.VARIANT.in(view).toArray(String[]::new),
                variants.toArray(String[]::new)));
    return activities;
  }
}
