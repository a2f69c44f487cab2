package dev.procession.web.diagram;

import com.google.common.base.Ascii;

/** What the figures on a diagram show. */
public enum DiagramMode {
  FREQUENCY("How often each element was done and each flow was taken."),
  TIME("The median time at each element, with the wait in front of it. Red is slower."),
  DEVIATIONS("In how many instances each element was skipped or was an extra step.");

  /** Its name in a page's address. */
  public static final String PARAMETER = "show";

  private final String legend;

  DiagramMode(String legend) {
    this.legend = legend;
  }

  public String word() {
    return Ascii.toLowerCase(name());
  }

  public String legend() {
    return legend;
  }
}
