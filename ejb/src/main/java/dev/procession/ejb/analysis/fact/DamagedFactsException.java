package dev.procession.ejb.analysis.fact;

import org.jspecify.annotations.Nullable;

/** The file of facts cannot be used any more, and must be made anew. */
final class DamagedFactsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  DamagedFactsException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
