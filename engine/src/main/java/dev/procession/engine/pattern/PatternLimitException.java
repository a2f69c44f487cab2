package dev.procession.engine.pattern;

/** A listener's partial matches or steps have passed its host's {@link PatternHost#limit}. */
public final class PatternLimitException extends RuntimeException {
  private static final long serialVersionUID = 1;

  PatternLimitException(int limit, String what) {
    super("Expected a listener to have at most " + limit + " " + what + ", but found more");
  }
}
