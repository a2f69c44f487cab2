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
 * Lets the rows of firings follow them when their instance is computed again. A late event may put
 * a firing between two others, or take one out. Then the new one is to be told of and not the last
 * again, and an acknowledgement is to stay with its alert. Within one transaction.
 */
record AlertRenumbering(Sql sql, int processId) {
  private record Row(long id, long number, long micros, boolean withdrawn) {}

  private record Move(Row row, long number, boolean withdraws) {}

  /**
   * Numbers the instances' rows as the notices are, and withdraws those that are left over.
   *
   * @return the IDs of the rows that it has withdrawn
   */
  List<Long> follow(List<FoundFiring> notices, Collection<String> instances) {
    ListMultimap<List<String>, Row> rows = MultimapBuilder.hashKeys().arrayListValues().build();
    sql.each(
        """
        SELECT k.instance, trigger, id, number, time, status = 'withdrawn'
        FROM unnest(?::text[]) AS k (instance),
          LATERAL (SELECT * FROM alert WHERE process_id = ? AND instance = k.instance OFFSET 0) a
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
    ListMultimap<List<String>, FoundFiring> found =
        Multimaps.index(notices, each -> List.of(each.instance(), each.firing().trigger()));
    List<Move> moves = new ArrayList<>();
    for (List<String> key : rows.keySet()) {
      moves.addAll(pair(rows.get(key), found.get(key).stream().map(FoundFiring::firing).toList()));
    }
    moves.removeIf(move -> move.number == move.row.number && !move.withdraws);
    if (!moves.isEmpty()) {
      make(new ColumnArrays<>(moves));
    }
    return moves.stream().filter(Move::withdraws).map(move -> move.row.id).toList();
  }

  /**
   * A row goes to a firing of its time. The others that stand go, in order, to those that moved.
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
    long beyond = firings.size();
    for (Row row : free.values().stream().sorted(Comparator.comparing(Row::number)).toList()) {
      moves.add(
          !row.withdrawn && moved.hasNext()
              ? new Move(row, moved.next().number(), false)
              : new Move(row, ++beyond, !row.withdrawn));
    }
    return moves;
  }

  /** By way of negative numbers, since the key is checked row by row. */
  private void make(ColumnArrays<Move> moves) {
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
