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
public record Layout(String format, Map<String, String> columns, List<String> notes) {
  public static Layout of(String format, Map<Role, String> taken, List<String> notes) {
    Map<String, String> columns = new LinkedHashMap<>();
    for (ImportOption option : ImportOption.values()) {
      Role role = option.role();
      if (role != null && taken.containsKey(role)) {
        columns.put(option.flag(), taken.get(role));
      }
    }
    return new Layout(format, columns, List.copyOf(notes));
  }
}
