package dev.procession.ejb.analysis.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import dev.procession.ejb.analysis.fact.FactColumns;
import dev.procession.ejb.analysis.fact.FactColumns.Piece;
import dev.procession.ejb.analysis.fact.ForecastColumns;
import dev.procession.ejb.analysis.fact.Query;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.model.filter.Fields;
import dev.procession.engine.model.filter.ValueMatch;
import dev.procession.engine.model.filter.Vocabulary;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value or a field in the table {@code facts}. A value has the one form of its kind, and a field
 * has all that its text allows. A form that it lacks is null in SQL.
 *
 * @param member its text as a breakdown names it
 */
public record ValueSql(
    Column column,
    Query text,
    Query member,
    NumberSql number,
    Query time,
    Query quoted,
    Query truth) {
  private static final Query NO_TRUTH = Query.of("NULL::BOOLEAN");
  private static final long MICROS = 1_000_000;

  static ValueSql of(Selection selection, Column column) {
    String name = column.name();
    if (name.startsWith(FactColumns.BUILT_IN)
        && Vocabulary.OF_RUNNING.contains(name.substring(2))) {
      return ofRunning(selection, column, name.substring(2));
    } else if (Fields.isField(name)
        || name.startsWith("@")
        || selection.model().columns().contains(column)) {
      return stored(selection.facts().columns(), column);
    }
    return switch (name) {
      case "instance" -> ofText(column, Query.of("id"));
      case "status" -> ofText(column, Query.of("status"));
      case "started", "ended" ->
          ofTime(column, Query.of(name.equals("started") ? "started" : "ended"));
      case "completed" ->
          ofNumber(column, NumberSql.whole(Query.of("(ended IS NOT NULL)::BIGINT")));
      case "events" -> ofNumber(column, NumberSql.whole(Query.of("events")));
      case "lastActivity", "lastResource", "conforms", "deviations" ->
          stored(selection.facts().columns(), column);
      default -> ofRunning(selection, column, name);
    };
  }

  private static ValueSql ofRunning(Selection selection, Column column, String name) {
    Query now = Query.number(selection.now().getEpochSecond());
    if (name.equals("risk") || name.equals("expectedEnd")) {
      selection.facts().needForecasts();
    }
    return switch (name) {
      case "age" ->
          ofNumber(
              column, seconds(now, Query.of("CASE WHEN status = 'running' THEN -started END")));
      case "waiting" -> ofNumber(column, seconds(now, Query.of("-latest")));
      case "timeLeft" -> ofNumber(column, seconds(Query.of("-?", now), Query.of("due")));
      case "expectedEnd" -> ofTime(column, Query.of("expected_end"));
      case "risk" ->
          ofNumber(
              column,
              new NumberSql(
                  Query.of("(risk // %d)".formatted(ForecastColumns.RISK_PARTS)),
                  Query.of(
                      "coalesce(risk %% %1$d * (1000000000000000000 // %1$d), 0)"
                          .formatted(ForecastColumns.RISK_PARTS)),
                  NumberSql.NO_TEXT));
      default -> throw new IllegalArgumentException("Expected a built-in value, but found " + name);
    };
  }

  /**
   * A sum of seconds and microseconds. The clock counts in whole seconds, so that viewers can share
   * answers.
   */
  private static NumberSql seconds(Query whole, Query micros) {
    Query part = Query.of("((?) % 1000000 + 1000000) % 1000000", micros);
    return new NumberSql(
        Query.of("(? + ((?) - ?) // 1000000)", whole, micros, part),
        Query.of("coalesce(? * 1000000000000, 0)", part),
        NumberSql.NO_TEXT);
  }

  private static ValueSql stored(FactColumns columns, Column column) {
    String name = column.name();
    Query text = requireNonNullElse(columns.find(name, Piece.TEXT), NumberSql.NO_TEXT);
    Query member = columns.find(name, Piece.MEMBER);
    return new ValueSql(
        column,
        text,
        member == null
            ? text
            : Query.of("nullif(coalesce(?, ?), '" + Share.NONE + "')", member, text),
        NumberSql.stored(columns, name),
        requireNonNullElse(columns.find(name, Piece.TIME), NumberSql.NO_NUMBER),
        requireNonNullElse(columns.find(name, Piece.QUOTED), NO_TRUTH),
        requireNonNullElse(columns.find(name, Piece.TRUTH), NO_TRUTH));
  }

  private static ValueSql ofText(Column column, Query text) {
    return new ValueSql(
        column,
        text,
        text,
        NumberSql.whole(NumberSql.NO_NUMBER),
        NumberSql.NO_NUMBER,
        NO_TRUTH,
        NO_TRUTH);
  }

  private static ValueSql ofTime(Column column, Query time) {
    return new ValueSql(
        column,
        NumberSql.NO_TEXT,
        NumberSql.NO_TEXT,
        NumberSql.whole(NumberSql.NO_NUMBER),
        time,
        NO_TRUTH,
        NO_TRUTH);
  }

  private static ValueSql ofNumber(Column column, NumberSql number) {
    return new ValueSql(
        column,
        NumberSql.NO_TEXT,
        NumberSql.NO_TEXT,
        number,
        NumberSql.NO_NUMBER,
        NO_TRUTH,
        NO_TRUTH);
  }

  public boolean isField() {
    return Fields.isField(column.name());
  }

  /** A field is one if any instance's is. */
  public boolean mayBeNumber() {
    return isField()
        ? !number.whole().equals(NumberSql.NO_NUMBER)
        : column.kind() != Column.Kind.STRING && column.kind() != Column.Kind.TIME;
  }

  /** The form that is null just where it is absent. */
  public Query main() {
    return switch (column.kind()) {
      case STRING -> text;
      case TIME -> time;
      default -> number.whole();
    };
  }

  public Dimension dimension() {
    return switch (column.kind()) {
      case STRING -> Dimension.ofText(member);
      case TIME -> new Dimension(List.of(time), row -> Share.member(instant(row.numberOrNull())));
      case BOOLEAN ->
          new Dimension(List.of(number.whole()), row -> Share.member(truth(row.numberOrNull())));
      default -> new Dimension(number.parts(), row -> Share.member(row.split()));
    };
  }

  private static @Nullable Instant instant(@Nullable Long micros) {
    return micros == null
        ? null
        : Instant.ofEpochSecond(
            Math.floorDiv(micros, MICROS), Math.floorMod(micros, MICROS) * 1000);
  }

  private static @Nullable Boolean truth(@Nullable Long number) {
    return number == null ? null : number != 0;
  }

  /** {@link ValueMatch#holds} in SQL. */
  public Query meets(ValueMatch match) {
    if (match instanceof ValueMatch.Not not) {
      return Query.of("(?) IS NOT TRUE", meets(not.other()));
    } else if (match instanceof ValueMatch.AnyOf any) {
      return meetsAny(any);
    } else if (match instanceof ValueMatch.Contains contains) {
      return Query.of("contains(lower(?), lower(?::VARCHAR))", text, contains.part());
    } else if (match instanceof ValueMatch.Range range) {
      Object only = only(range);
      return only != null
          ? is("=", only)
          : Query.of("? AND ?", within(">", range.low()), within("<", range.high()));
    }
    return Query.of("? IS NULL", main());
  }

  private Query meetsAny(ValueMatch.AnyOf any) {
    List<String> texts = new ArrayList<>();
    List<Query> conditions = new ArrayList<>();
    for (ValueMatch each : alternatives(any).toList()) {
      if (each instanceof ValueMatch.Range range && only(range) instanceof String wanted) {
        texts.add(wanted);
      } else {
        conditions.add(meets(each));
      }
    }
    if (!texts.isEmpty()) {
      conditions.add(isOneOf(text, texts));
    }
    return Query.any(conditions);
  }

  private static Stream<ValueMatch> alternatives(ValueMatch match) {
    return match instanceof ValueMatch.AnyOf any
        ? any.others().stream().flatMap(ValueSql::alternatives)
        : Stream.of(match);
  }

  /** The value of a range that holds just one. */
  private static @Nullable Object only(ValueMatch.Range range) {
    ValueMatch.Bound low = range.low();
    return low != null && low.equals(range.high()) ? low.value() : null;
  }

  /** Whether a breakdown counts it under one of some members. Its kind must be text. */
  Query isAmong(List<String> members) {
    Query named = isOneOf(member, members.stream().filter(not(Share.NONE::equals)).toList());
    return members.contains(Share.NONE) ? Query.of("(? OR ? IS NULL)", named, member) : named;
  }

  /** DuckDB takes three times as long for the same with IN or OR. */
  private static Query isOneOf(Query text, List<String> texts) {
    return texts.size() == 1
        ? Query.of("? = ?", text, texts.get(0))
        : Query.of("list_contains(?, ?)", new Query.Texts(texts), text);
  }

  private Query within(String side, ValueMatch.@Nullable Bound bound) {
    return bound == null ? Query.TRUE : is(side + (bound.inclusive() ? "=" : ""), bound.value());
  }

  private Query is(String comparison, Object value) {
    if (value instanceof Instant instant) {
      return Query.of("? " + comparison + " ?", time, Query.number(Sql.micros(instant)));
    } else if (value instanceof Boolean yes) {
      return isField()
          ? Query.of("? = ?", truth, yes)
          : number.is(comparison, yes ? BigDecimal.ONE : BigDecimal.ZERO);
    } else if (value instanceof BigDecimal amount) {
      // The version "1.1" is not "1.10", and true is not 1.
      return comparison.equals("=")
          ? Query.of("? AND ? IS NULL AND ? IS NULL", number.is("=", amount), quoted, truth)
          : number.is(comparison, amount);
    }
    return Query.of("? " + comparison + " ?", text, value);
  }
}
