package dev.procession.ejb.log;

/** A process was deleted after someone had found it. */
public final class DeletedProcessException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public DeletedProcessException() {
    super("The process has been deleted");
  }
}
