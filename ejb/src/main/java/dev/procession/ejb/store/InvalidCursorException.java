package dev.procession.ejb.store;

/** A cursor that the list it was given to did not hand out. */
public final class InvalidCursorException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InvalidCursorException(Throwable cause) {
    super("Expected 'cursor' to be the 'next' of an earlier answer from this list", cause);
  }
}
