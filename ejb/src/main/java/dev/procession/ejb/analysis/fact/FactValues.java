package dev.procession.ejb.analysis.fact;

import static com.google.common.base.Strings.emptyToNull;

import dev.procession.ejb.analysis.fact.FactColumns.Piece;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.fact.Fact;
import dev.procession.engine.fact.FieldValue;
import dev.procession.engine.field.Column;
import dev.procession.engine.field.DecimalRange;
import dev.procession.engine.field.Spelling;
import dev.procession.engine.instance.AggregateChanges;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Vocabulary;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** One instance's values, fields and shares, by the numbers of their columns. For one thread. */
final class FactValues {
  private final FactColumns columns;
  private final List<@Nullable Object> cells = new ArrayList<>();

  /** Gives numbers to the columns that the instance is the first to need. */
  FactValues(Fact fact, FactColumns columns) {
    this.columns = columns;
    Instance instance = fact.instance();
    instance.values().values().forEach(this::putValue);
    putBuiltIn(instance.model(), Vocabulary.LAST_ACTIVITY, emptyToNull(fact.lastActivity()));
    putBuiltIn(instance.model(), Vocabulary.LAST_RESOURCE, emptyToNull(fact.lastResource()));
    putBuiltIn(instance.model(), Vocabulary.CONFORMS, instance.values().conforms());
    Integer deviations = fact.onDiagram().count();
    putBuiltIn(
        instance.model(),
        Vocabulary.DEVIATIONS,
        deviations == null ? null : deviations.longValue());
    fact.fields()
        .forEach(
            (name, field) -> {
              if (columns.hasRoomFor(name)) {
                putField(name, field);
              }
            });
    Measure last = null;
    for (Share share : AggregateChanges.shares(instance)) {
      // An open instance's second share takes the first out again, which its times tell too.
      if (!share.measure().equals(last) && !share.measure().equals(AggregateChanges.SPAN)) {
        putShare(share, instance.model());
      }
      last = share.measure();
    }
  }

  void appendTo(DuckDBAppender row, List<FactColumns.Slot> slots) throws SQLException {
    for (int number = 0; number < slots.size(); number++) {
      Object cell = number < cells.size() ? cells.get(number) : null;
      if (cell instanceof Long whole) {
        row.append(whole);
      } else if (cell instanceof String text) {
        row.append(text);
      } else if (cell instanceof Boolean truth) {
        row.append(truth);
      } else if (slots.get(number).piece() == Piece.FRACTION) {
        row.append(0L);
      } else {
        row.appendNull();
      }
    }
  }

  private void putBuiltIn(Model model, Column column, @Nullable Object value) {
    if (value != null) {
      putValue(model.declares(column.name()) ? FactColumns.builtIn(column) : column.name(), value);
    }
  }

  private void putValue(String name, @Nullable Object value) {
    if (value instanceof String text) {
      putText(name, Spelling.storable(text));
    } else if (value instanceof Instant time) {
      put(name, Piece.TIME, Sql.micros(time));
    } else if (value instanceof Boolean truth) {
      put(name, Piece.WHOLE, truth ? 1L : 0L);
    } else if (value != null) {
      putNumber(name, DecimalRange.of(value));
    }
  }

  private void putField(String name, FieldValue field) {
    putText(name, field.text());
    putValue(name, field.number());
    putValue(name, field.time());
    put(name, Piece.QUOTED, field.quoted() ? true : null);
    put(name, Piece.TRUTH, field.truth());
  }

  private void putShare(Share share, Model model) {
    String name = FactColumns.shareOf(share.measure());
    putNumber(name, share.value());
    if (model.placement(share.measure()) == Placement.METRIC) {
      put(name, Piece.HOUR, FactWriter.hour(share.at(), model));
    }
  }

  private void putText(String name, String text) {
    put(name, Piece.TEXT, text);
    String member = Share.member(text);
    put(name, Piece.MEMBER, member.equals(text) && !text.equals(Share.NONE) ? null : member);
  }

  private void putNumber(String name, BigDecimal value) {
    SplitNumber number = SplitNumber.of(value);
    put(name, Piece.WHOLE, number.whole());
    put(name, Piece.FRACTION, number.fraction() == 0 ? null : number.fraction());
    put(name, Piece.REST, number.rest());
  }

  private void put(String name, Piece piece, @Nullable Object value) {
    if (value != null) {
      int number = columns.number(new FactColumns.Slot(name, piece));
      while (cells.size() <= number) {
        cells.add(null);
      }
      cells.set(number, value);
    }
  }
}
