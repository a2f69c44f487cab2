package dev.procession.ejb.delivery.alert;

import dev.procession.ejb.catalog.Generation;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import java.util.Map;

/**
 * An alert that was already old when it was found is resolved while its instance has ended, and
 * open otherwise. This class updates its status when the instance changes. For one transaction.
 */
public record HistoryAlerts(Sql sql, Generation shown) {
  /** Takes a query for instances and whether each has ended. */
  private static final String UPDATE =
      """
      UPDATE alert SET status = CASE status WHEN 'open' THEN 'resolved' ELSE 'open' END
      WHERE status IN ('open', 'resolved') AND id = ANY (ARRAY (
        SELECT a.id FROM (%s) AS k (instance, ended), LATERAL (
          SELECT id FROM alert
          WHERE process_id = ? AND instance = k.instance AND NOT recent AND message IS NOT NULL
            AND status = CASE WHEN k.ended THEN 'open' ELSE 'resolved' END OFFSET 0) a))
      """;

  /**
   * Updates the alerts of some instances.
   *
   * @param ended whether each has ended
   */
  public void update(Map<String, Boolean> ended) {
    if (!ended.isEmpty()) {
      ColumnArrays<Map.Entry<String, Boolean>> columns = new ColumnArrays<>(ended.entrySet());
      sql.update(
          UPDATE.formatted("SELECT unnest(?::text[]), unnest(?::bigint[]) = 1"),
          columns.texts(Map.Entry::getKey),
          columns.numbers(each -> each.getValue() ? 1 : 0),
          shown.processId());
    }
  }

  /** Updates the alerts of all instances, when a new generation is shown. */
  void updateAll() {
    sql.update(
        UPDATE.formatted(
            """
            SELECT h.instance, i.ended IS NOT NULL
            FROM (SELECT DISTINCT instance FROM alert
                  WHERE process_id = ? AND NOT recent AND message IS NOT NULL) h,
              LATERAL (SELECT ended FROM instance WHERE generation_id = ? AND id = h.instance LIMIT 1) i
            """),
        shown.processId(),
        shown.id(),
        shown.processId());
  }
}
