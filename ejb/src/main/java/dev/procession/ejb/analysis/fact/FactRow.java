package dev.procession.ejb.analysis.fact;

import static java.util.Objects.requireNonNull;

import dev.procession.engine.fact.Situation;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** A row of an answer, whose columns are read from left to right. For one thread. */
public final class FactRow {
  private static final int BYTES_A_ROW = 120;
  private static final int BYTES_A_COLUMN = 20;

  private final ResultSet results;
  private int column;
  private long characters;

  /** Makes a value of a row. */
  public interface Reader<T> {
    T read(FactRow row) throws SQLException;
  }

  /** Looks at a row. */
  interface Visitor {
    void visit(FactRow row) throws SQLException;
  }

  FactRow(ResultSet results) {
    this.results = results;
  }

  boolean next() throws SQLException {
    column = 0;
    characters = 0;
    return results.next();
  }

  /** About how many bytes of heap it takes to keep what has been read of it. */
  long weight() {
    return BYTES_A_ROW + (long) BYTES_A_COLUMN * column + characters;
  }

  public @Nullable String textOrNull() throws SQLException {
    String text = results.getString(++column);
    characters += text == null ? 0 : text.length();
    return text;
  }

  public String text() throws SQLException {
    return requireNonNull(textOrNull());
  }

  /** Null reads as 0. */
  public long number() throws SQLException {
    return results.getLong(++column);
  }

  public @Nullable Long numberOrNull() throws SQLException {
    long number = number();
    return results.wasNull() ? null : number;
  }

  public boolean truth() throws SQLException {
    return results.getBoolean(++column);
  }

  /** A whole number of any length. Null reads as 0. */
  public BigDecimal large() throws SQLException {
    String digits = results.getString(++column);
    return digits == null ? BigDecimal.ZERO : new BigDecimal(digits);
  }

  /** The three columns of a {@link SplitNumber}. */
  public @Nullable BigDecimal split() throws SQLException {
    Long whole = numberOrNull();
    long fraction = number();
    String rest = textOrNull();
    return whole == null ? null : new SplitNumber(whole, fraction, rest).value();
  }

  /** A column that is not null. */
  public Situation situation() throws SQLException {
    byte[] stored = requireNonNull(bytes());
    characters += stored.length;
    return Situation.fromBytes(stored);
  }

  byte @Nullable [] bytes() throws SQLException {
    return results.getBytes(++column);
  }
}
