package dev.procession.engine.logfile.typed;

import java.math.BigDecimal;

/** The digits that the numbers of a column need before and after the point. For one thread. */
public final class DecimalDigits {
  /** What most programs that read Parquet can hold in a decimal. */
  public static final int MOST = 38;

  private long whole;
  private int scale;

  public void see(BigDecimal number) {
    whole = Math.max(whole, (long) number.precision() - number.scale());
    scale = Math.max(scale, number.scale());
  }

  /** Whether a decimal holds them all. Otherwise the column is one of floats. */
  public boolean fit() {
    return whole + scale <= MOST;
  }

  public int scale() {
    return scale;
  }
}
