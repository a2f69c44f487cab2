package dev.procession.engine.conformance;

/** A search has met its bound. Bounds are counts, so every node meets them at the same point. */
final class SearchBoundException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SearchBoundException() {
    super(null, null, false, false);
  }
}
