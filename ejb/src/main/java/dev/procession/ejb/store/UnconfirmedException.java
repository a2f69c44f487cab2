package dev.procession.ejb.store;

/** A change that would remove something, and that the user has not confirmed. */
public final class UnconfirmedException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private final String confirmation;

  /**
   * Makes one.
   *
   * @param loss what would be removed, in words for the user
   * @param confirmation the value of {@code confirm} with which the same request goes through
   */
  public UnconfirmedException(String loss, String confirmation) {
    super(loss);
    this.confirmation = confirmation;
  }

  public String confirmation() {
    return confirmation;
  }
}
