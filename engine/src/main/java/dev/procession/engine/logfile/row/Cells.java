package dev.procession.engine.logfile.row;

import java.util.List;

/**
 * A row of a table. It is empty beyond its last cell.
 *
 * @param kinds what each cell holds, or no entries if all hold text
 */
public record Cells(List<String> texts, List<Kind> kinds) {
  /** Only a workbook and a Parquet file have other cells than text. */
  public enum Kind {
    TEXT,
    /** Its text is the number as JSON, whichever decimal mark the text cells have. */
    NUMBER,
    /** A boolean or a nested value. Its text is JSON. */
    JSON,
    /** A formula whose result was not saved. Its text is empty. */
    UNCALCULATED
  }

  public static Cells ofText(List<String> texts) {
    return new Cells(texts, List.of());
  }

  public int size() {
    return texts.size();
  }

  public String get(int column) {
    return column < texts.size() ? texts.get(column) : "";
  }

  public Kind kind(int column) {
    return column < kinds.size() ? kinds.get(column) : Kind.TEXT;
  }

  public boolean isBlank() {
    return texts.stream().allMatch(String::isBlank) && !kinds.contains(Kind.UNCALCULATED);
  }
}
