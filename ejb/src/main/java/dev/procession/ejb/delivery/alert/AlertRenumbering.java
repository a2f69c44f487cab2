package dev.procession.ejb.delivery.alert;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import dev.procession.ejb.store.ColumnArrays;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.instance.FoundFiring;
import dev.procession.engine.model.firing.Firing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

/**
 * Matches an instance's stored alerts to its firings after it was computed again, within one
 * transaction. A row is found by its firing's number, and a late event can shift those numbers.
 *
 * <p>A trigger has fired at 9:00 (number 1) and at 11:00 (number 2). A late event adds a firing at
 * 10:00. The row of 11:00 becomes number 3 and keeps its acknowledgement, so that the firing at
 * 10:00 gets a new row and is the one that is announced.
 */
record AlertRenumbering(Sql sql, int processId) {
  private record Row(long id, long number, long micros, boolean withdrawn) {}

  private record Move(Row row, long number, boolean withdraws) {}

  /**
   * Gives the instances' rows the numbers of their firings, and withdraws those that are left over.
   *
   * @return the IDs of the rows that it has withdrawn
   */
  List<Long> renumber(List<FoundFiring> found, Collection<String> instances) {
    ListMultimap<List<String>, Row> rows = MultimapBuilder.hashKeys().arrayListValues().build();
    sql.each(
        """
        SELECT k.instance, trigger, id, number, time, status = 'withdrawn'
        FROM unnest(?::text[]) AS k (instance),
          LATERAL (SELECT * FROM alert WHERE process_id = ? AND instance = k.instance AND number > 0
                   OFFSET 0) a
        ORDER BY number
        """,
        row ->
            rows.put(
                List.of(row.getString(1), row.getString(2)),
                new Row(
                    row.getLong(3),
                    row.getLong(4),
                    Sql.micros(Sql.time(row, 5)),
                    row.getBoolean(6))),
        instances.toArray(String[]::new),
        processId);
    ListMultimap<List<String>, FoundFiring> byTrigger =
        Multimaps.index(found, each -> List.of(each.instance(), each.firing().trigger()));
    List<Move> moves = new ArrayList<>();
    for (List<String> key : rows.keySet()) {
      moves.addAll(
          pair(rows.get(key), byTrigger.get(key).stream().map(FoundFiring::firing).toList()));
    }
    moves.removeIf(move -> move.number == move.row.number && !move.withdraws);
    if (!moves.isEmpty()) {
      applyMoves(new ColumnArrays<>(moves));
    }
    return moves.stream().filter(Move::withdraws).map(move -> move.row.id).toList();
  }

  /**
   * Pairs the rows of one trigger with its firings. A row first goes to a firing that has the same
   * time. The remaining firings have moved in time, so they take the remaining rows that are not
   * withdrawn, in order. A row that is still left is withdrawn, and numbered after the last firing.
   */
  private static List<Move> pair(List<Row> rows, List<Firing> firings) {
    ListMultimap<Long, Row> free = MultimapBuilder.hashKeys().linkedListValues().build();
    rows.forEach(row -> free.put(row.micros, row));
    List<Move> moves = new ArrayList<>();
    List<Firing> unpaired = new ArrayList<>();
    for (Firing firing : firings) {
      List<Row> atItsTime = free.get(Sql.micros(firing.time()));
      if (atItsTime.isEmpty()) {
        unpaired.add(firing);
      } else {
        moves.add(new Move(atItsTime.remove(0), firing.number(), false));
      }
    }
    Iterator<Firing> moved = unpaired.iterator();
    long beyond = firings.stream().mapToLong(Firing::number).max().orElse(0);
    for (Row row : free.values().stream().sorted(Comparator.comparing(Row::number)).toList()) {
      moves.add(
          !row.withdrawn && moved.hasNext()
              ? new Move(row, moved.next().number(), false)
              : new Move(row, ++beyond, !row.withdrawn));
    }
    return moves;
  }

  /** Writes negative numbers first, since PostgreSQL checks the unique key after each row. */
  private void applyMoves(ColumnArrays<Move> moves) {
    long[] ids = moves.numbers(move -> move.row.id);
    sql.update(
        """
        UPDATE alert a
        SET number = -m.number, status = CASE WHEN withdraws = 1 THEN 'withdrawn' ELSE status END
        FROM unnest(?::bigint[], ?::bigint[], ?::bigint[]) AS m (id, number, withdraws)
        WHERE a.id = m.id
        """,
        ids,
        moves.numbers(Move::number),
        moves.numbers(move -> move.withdraws ? 1 : 0));
    sql.update("UPDATE alert SET number = -number WHERE id = ANY (?)", ids);
  }
}
