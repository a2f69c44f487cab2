package dev.procession.engine.logfile.typed;

/** A column of a file that is to be written. */
public record TypedColumn(String name, CellType type) {
  /** What its cells are. */
  public enum CellType {
    TEXT,
    BOOLEAN,
    /** Of 64 bits. */
    INTEGER,
    /** With the {@link DecimalDigits} that its cells need. */
    DECIMAL,
    FLOAT,
    DATE,
    /** A moment, to the microsecond. */
    TIME
  }
}
