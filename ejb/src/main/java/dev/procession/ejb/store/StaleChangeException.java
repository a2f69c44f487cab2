package dev.procession.ejb.store;

/** A change whose {@link Precondition} does not hold. The message is fit to show to the user. */
public final class StaleChangeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StaleChangeException(String reason) {
    super(reason);
  }
}
