package dev.procession.ejb.operations.repair;

/** A repair of something that does not exist, or that is in no state to be repaired that way. */
public final class RefusedRepairException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean missing;

  RefusedRepairException(String message, boolean missing) {
    super(message);
    this.missing = missing;
  }

  /** Whether the instance or message does not exist. */
  public boolean isMissing() {
    return missing;
  }
}
