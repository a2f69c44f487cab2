package dev.procession.ejb.work.projection;

/**
 * Rolls back a transaction that must begin anew: its generations changed, or someone else made or
 * removed one of its instances.
 */
public final class OvertakenException extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
