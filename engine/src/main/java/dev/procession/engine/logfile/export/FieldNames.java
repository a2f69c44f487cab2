package dev.procession.engine.logfile.export;

import dev.procession.engine.event.Limits;
import dev.procession.engine.logfile.row.ColumnRole;
import java.util.List;
import java.util.regex.Pattern;

/** Which fields get a column in an exported table, and where those columns stand. */
final class FieldNames {
  static final int MOST_COLUMNS = 500;

  /** After the instance's ID. */
  static final List<ColumnRole> BEFORE =
      List.of(
          ColumnRole.TYPE,
          ColumnRole.TIME,
          ColumnRole.LIFECYCLE,
          ColumnRole.RESOURCE,
          ColumnRole.STEP);

  static final List<ColumnRole> AFTER =
      List.of(
          ColumnRole.EXACT_TYPE,
          ColumnRole.SEQUENCE,
          ColumnRole.ENDS,
          ColumnRole.SOURCE,
          ColumnRole.ID,
          ColumnRole.DATA);

  /** Importing would take a column of such a name for one of the case. */
  private static final Pattern OF_CASE = Pattern.compile("(?i)case:|\\(case\\) |case concept:");

  private FieldNames() {}

  static boolean suitsHeader(String name) {
    return !name.isEmpty()
        && name.length() <= Limits.NAME_BYTES
        && !name.contains("\0")
        && !OF_CASE.matcher(name).lookingAt();
  }
}
