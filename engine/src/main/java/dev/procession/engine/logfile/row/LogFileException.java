package dev.procession.engine.logfile.row;

import com.google.errorprone.annotations.FormatMethod;
import org.jspecify.annotations.Nullable;

/** A file that cannot be read as a log. The message tells its user why, and what to do. */
public final class LogFileException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  @FormatMethod
  public LogFileException(String format, @Nullable Object... arguments) {
    super(String.format(format, arguments));
  }

  @FormatMethod
  public LogFileException(Throwable cause, String format, @Nullable Object... arguments) {
    super(String.format(format, arguments), cause);
  }

  /** A file of a known format that is not read. */
  public static LogFileException otherFormat(String name, String advice) {
    return new LogFileException(
        "Expected CSV, an .xlsx workbook, Parquet, XES or CloudEvents, but found %s. %s",
        name, advice);
  }

  /** A log whose events belong to objects of several types, and not to one instance. */
  public static LogFileException objectCentric() {
    return otherFormat(
        "an object-centric log (OCEL)",
        "Flatten it to one type of object, and import that as CSV or XES.");
  }
}
