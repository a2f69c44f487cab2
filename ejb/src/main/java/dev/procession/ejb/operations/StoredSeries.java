package dev.procession.ejb.operations;

import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The series with labels, within one transaction. No query reads an instance or an event. */
record StoredSeries(Sql sql) {
  /** A destination that is down for days may gather millions, and counting reads each of them. */
  private static final int MOST_COUNTED = 100_000;

  /** Of the processes that the reader may see. */
  GaugeSnapshot instances(Predicate<String> visible) {
    GaugeSnapshot.Builder series =
        GaugeSnapshot.builder().name("procession_instances").help("Instances, by their status.");
    sql.each(
        """
        SELECT p.name, s.status, (
          SELECT count FROM tally
          WHERE generation_id = p.shown AND kind = ? AND name = s.status AND target = '')
        FROM process p, unnest(?::text[]) AS s (status) WHERE p.name IS NOT NULL
        """,
        row -> {
          if (visible.test(row.getString(1))) {
            Labels labels = Labels.of("process", row.getString(1), "status", row.getString(2));
            series.dataPoint(point(labels, row.getLong(3)));
          }
        },
        AggregateChanges.INSTANCES,
        Arrays.stream(Instance.Status.values()).map(Instance.Status::label).toArray(String[]::new));
    return series.build();
  }

  List<GaugeSnapshot> outbox() {
    GaugeSnapshot.Builder messages =
        GaugeSnapshot.builder()
            .name("procession_outbox_messages")
            .help("Messages that are not delivered, counted up to " + MOST_COUNTED + ".");
    GaugeSnapshot.Builder failing =
        GaugeSnapshot.builder()
            .name("procession_outbox_failing_destinations")
            .help("Destinations whose last delivery failed.");
    String count =
        """
        (SELECT count(*) FROM (
          SELECT FROM unnest(k.ids) AS d (id),
            LATERAL (SELECT FROM outbox WHERE destination_id = d.id AND set_aside = %s OFFSET 0) o
          LIMIT %d) counted)
        """;
    sql.each(
        """
        SELECT kind, failing, %s, %s
        FROM (SELECT kind, array_agg(id) AS ids, count(last_failure) AS failing
              FROM destination GROUP BY kind) k
        """
            .formatted(count.formatted(false, MOST_COUNTED), count.formatted(true, MOST_COUNTED)),
        row -> {
          Labels kind = Labels.of("kind", row.getString(1));
          failing.dataPoint(point(kind, row.getLong(2)));
          messages.dataPoint(point(kind.add("state", "waiting"), row.getLong(3)));
          messages.dataPoint(point(kind.add("state", "set_aside"), row.getLong(4)));
        });
    return List.of(messages.build(), failing.build());
  }

  private static GaugeDataPointSnapshot point(Labels labels, long value) {
    return GaugeDataPointSnapshot.builder().labels(labels).value((double) value).build();
  }
}
