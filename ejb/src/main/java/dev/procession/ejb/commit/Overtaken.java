package dev.procession.ejb.commit;

/**
 * Rolls back a round that must begin anew: its generations changed, or another node made its
 * instance.
 */
final class Overtaken extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
