package dev.procession.web.map;

import com.google.common.base.Ascii;

/** What the numbers on a map are. The page's parameter {@code by} names it. */
public enum MapMode {
  FREQUENCY("Frequency", "Numbers say how often. A thicker path is a commoner one."),
  TIME("Median time", "Numbers are median times. Thicker is commoner, and darker is slower."),
  AVERAGE(
      "Average time",
      "Numbers are average times. Thicker is commoner, and darker is slower by the median."),
  DIFFERENCE("Against the others", "");

  private final String label;
  private final String legend;

  MapMode(String label, String legend) {
    this.label = label;
    this.legend = legend;
  }

  public String label() {
    return label;
  }

  public String legend() {
    return legend;
  }

  public String parameter() {
    return Ascii.toLowerCase(name());
  }
}
