package dev.procession.web.view;

/** The styles of a view's mail. Mail programs drop style sheets, so each element has its own. */
public final class LetterStyle {
  public static final String TEXT =
      "font:15px/1.45 -apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif;color:#172033;"
          + "word-break:break-word;";
  public static final String CARD =
      "margin:12px 0;padding:14px;border:1px solid #e1e6ee;border-radius:10px;background:#ffffff;";
  public static final String TITLE = "margin:0;font-size:16px;font-weight:600;";
  public static final String QUIET = "margin:2px 0;font-size:13px;color:#5b667b;";
  public static final String LINK = "color:#3b5bdb;text-decoration:none;";
  public static final String TABLE =
      "width:100%;margin-top:8px;border-collapse:collapse;font-size:13px;";

  private static final int LONGEST_UNBROKEN = 12;

  private LetterStyle() {}

  /** The colour of {@code good}, {@code warning} or {@code bad}, and none for an empty tone. */
  public static String colour(String tone) {
    return switch (tone) {
      case "good" -> "color:#14713d;";
      case "warning" -> "color:#875200;";
      case "bad" -> "color:#bb2230;";
      default -> "";
    };
  }

  /** That colour on a pale ground of its own. */
  public static String washed(String tone) {
    return colour(tone)
        + switch (tone) {
          case "good" -> "background:#e2f5e9;";
          case "bad" -> "background:#fde9eb;";
          default -> "background:#fff2d4;";
        };
  }

  /** Of a cell with some text. A short one, such as a figure, stays on one line. */
  public static String cell(ViewTable.Heading column, String text) {
    return "padding:5px 4px;text-align:"
        + (column.amount() ? "right;" : "left;")
        + (text.length() <= LONGEST_UNBROKEN ? "white-space:nowrap;" : "");
  }
}
