package dev.procession.engine.model.rule;

/** An event or timer that the model cannot take. The instance's values are as they were before. */
public final class RuleFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String place;
  private final String reason;

  RuleFailure(String place, String reason) {
    super(place + ": " + reason, null, false, false);
    this.place = place;
    this.reason = reason;
  }

  /** Where in the model, such as {@code metrics.total.set.ItemAdded (line 27)}. */
  public String place() {
    return place;
  }

  public String reason() {
    return reason;
  }
}
