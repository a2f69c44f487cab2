package dev.procession.engine.logfile.row;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a log is read, for its user to check.
 *
 * @param columns the column or XES attribute that each option of {@code import} stands for
 * @param notes what was assumed or passed over, in sentences
 */
public record LogLayout(String format, Map<String, String> columns, List<String> notes) {
  public static LogLayout of(String format, Map<ColumnRole, String> taken, List<String> notes) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (ImportOption option : ImportOption.values()) {
      ColumnRole role = option.role();
      if (role != null && taken.containsKey(role)) {
        columns.put(option.flag(), taken.get(role));
      }
    }
    return new LogLayout(format, columns, List.copyOf(notes));
  }
}
