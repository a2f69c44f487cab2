package dev.procession.web.view;

import dev.procession.engine.wording.Wording;
import dev.procession.web.http.CsvTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table or a list, in words. The first cell of a row names it.
 *
 * @param scope its period and filter
 * @param address of the page that has all of it
 * @param total the row below the others, or empty
 * @param size how many rows there are in all
 * @param csv as many rows as a file may have, or all
 * @param warnings each as whole sentences
 */
public record ViewTable(
    String title,
    String scope,
    String address,
    List<Heading> headings,
    List<List<Entry>> rows,
    List<Entry> total,
    long size,
    CsvTable csv,
    List<String> warnings)
    implements ViewFigures.Section {
  static final int MOST_SHOWN = 20;

  /** Of a column. An amount lines up on the right. */
  public record Heading(String text, boolean amount) {}

  /**
   * A cell.
   *
   * @param tone {@code good}, {@code bad} or empty
   */
  public record Entry(String text, @Nullable String link, String tone) {
    static Entry of(String text) {
      return new Entry(text, null, "");
    }

    static Entry of(String text, @Nullable String link) {
      return new Entry(text, link, "");
    }
  }

  static String leftOut(String problem) {
    return "A part of the filter no longer fits, and is left out. " + problem + ".";
  }

  /** Such as "The first 20 of 3,000 rows.", or empty where it shows all. */
  public String cut() {
    return size > rows.size()
        ? "The first %d of %s.".formatted(rows.size(), Wording.count(size, "row"))
        : "";
  }

  public boolean isEmpty() {
    return rows.isEmpty() && total.isEmpty();
  }
}
