package dev.procession.engine.model.rule;

/** A rule could not be applied to an event. */
public final class RuleFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String place;
  private final String reason;

  RuleFailure(String place, String reason) {
    super(place + ": " + reason, null, false, false);
    this.place = place;
    this.reason = reason;
  }

  public String place() {
    return place;
  }

  public String reason() {
    return reason;
  }
}
