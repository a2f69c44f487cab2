package dev.procession.ejb.analysis.fact;

import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.model.filter.Fields;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of the table {@code facts} that hold values, fields and shares. Each is added when
 * the first instance needs it, and is named by its number, so no name of a user's is ever in a
 * statement. For one thread.
 */
public final class FactColumns {
  /** What {@link #builtIn} puts before a name. */
  public static final String BUILT_IN = "@@";

  static final Query ALL = Query.of("SELECT name, piece FROM slots ORDER BY number");

  private final Map<Slot, Integer> numbers = new LinkedHashMap<>();
  private int fields;

  /** The forms in which a value is kept. It has only those that it needs. */
  public enum Piece {
    TEXT("VARCHAR"),
    /** Where a breakdown names a text otherwise, because it is long or empty. */
    MEMBER("VARCHAR"),
    /** This and the next two are a {@link SplitNumber}. Yes and no are 1 and 0. */
    WHOLE("BIGINT"),
    FRACTION("BIGINT DEFAULT 0"),
    REST("VARCHAR"),
    /** Of a field whose number came as text. */
    QUOTED("BOOLEAN"),
    /** Of a field that is true or false. */
    TRUTH("BOOLEAN"),
    /** In microseconds since 1970. */
    TIME("BIGINT"),
    /** Of a share that lies at a metric, as {@link LocalHours} has it. */
    HOUR("BIGINT");

    private final String type;

    Piece(String type) {
      this.type = type;
    }
  }

  /** What one column holds. */
  record Slot(String name, Piece piece) {}

  FactColumns(List<Slot> slots) {
    slots.forEach(this::number);
  }

  static Slot slot(FactRow row) throws SQLException {
    return new Slot(row.text(), Piece.valueOf(row.text()));
  }

  /** The name under which an instance's share of a measure is kept. */
  public static String shareOf(Measure measure) {
    return "@" + measure.name();
  }

  /** The name under which a built-in value is kept where the model has one of its own name. */
  public static String builtIn(Column column) {
    return BUILT_IN + column.name();
  }

  /** An activity's bit in the column {@code did}, or 0 if its mark's number is too high for one. */
  public static long bitOf(long mark) {
    return mark < Long.SIZE - 1 ? 1L << mark : 0;
  }

  /** Holds for the rows of some instances. */
  public static Query isAmong(List<String> instances) {
    return Query.of(
        "key IN (SELECT unnest(?))",
        new Query.Numbers(instances.stream().map(FactWriter::key).toList()));
  }

  /** The column, if any instance has needed it. */
  public @Nullable Query find(String name, Piece piece) {
    Integer number = numbers.get(new Slot(name, piece));
    return number == null ? null : Query.of("c" + number);
  }

  /** The fields that events have had, as filters name them. */
  public List<String> fields() {
    return numbers.keySet().stream()
        .filter(slot -> slot.piece() == Piece.TEXT && Fields.isField(slot.name()))
        .map(Slot::name)
        .toList();
  }

  List<Slot> slots() {
    return List.copyOf(numbers.keySet());
  }

  boolean hasRoomFor(String field) {
    return fields < Fields.MOST || numbers.containsKey(new Slot(field, Piece.TEXT));
  }

  /** The slot's number, which it is given if it has none. */
  int number(Slot slot) {
    Integer number = numbers.get(slot);
    if (number == null) {
      number = numbers.size();
      numbers.put(slot, number);
      fields += slot.piece() == Piece.TEXT && Fields.isField(slot.name()) ? 1 : 0;
    }
    return number;
  }

  /** Adds the columns from a number on to the table. */
  void addFrom(int first, FactSession session) {
    List<Slot> slots = slots();
    for (int number = first; number < slots.size(); number++) {
      Slot slot = slots.get(number);
      session.update("ALTER TABLE facts ADD c" + number + " " + slot.piece().type);
      session.update(
          "INSERT INTO slots VALUES (?, ?, ?)", number, slot.name(), slot.piece().name());
    }
  }
}
