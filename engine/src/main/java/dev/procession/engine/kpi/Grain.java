package dev.procession.engine.kpi;

/** The levels at which cells are kept, finest first. */
public enum Grain {
  /**
   * A part of an hour: the shares whose events arrived close together. Only minima and maxima have
   * blocks. A block is small enough to keep every value, so no refill ever reads an instance.
   */
  BLOCK(0, CalendarUnit.HOUR),
  HOUR(1, CalendarUnit.HOUR),
  DAY(2, CalendarUnit.DAY),
  MONTH(3, CalendarUnit.MONTH);

  private final int level;
  private final CalendarUnit unit;

  Grain(int level, CalendarUnit unit) {
    this.level = level;
    this.unit = unit;
  }

  CalendarUnit unit() {
    return unit;
  }

  /** The coarsest grain whose cells each lie within one step. */
  static Grain within(CalendarUnit step) {
    return switch (step) {
      case HOUR -> HOUR;
      case DAY, WEEK -> DAY;
      case MONTH, QUARTER, YEAR -> MONTH;
    };
  }

  Grain finer() {
    return ofLevel(level - 1);
  }

  /** The number under which it is stored. */
  public int level() {
    return level;
  }

  public static Grain ofLevel(int level) {
    return values()[level];
  }
}
