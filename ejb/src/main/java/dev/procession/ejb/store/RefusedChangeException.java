package dev.procession.ejb.store;

/** A change that a user asked for and that cannot be made. The message is fit to show to them. */
public final class RefusedChangeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RefusedChangeException(String reason) {
    super(reason);
  }
}
