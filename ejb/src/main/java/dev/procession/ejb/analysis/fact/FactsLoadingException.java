package dev.procession.ejb.analysis.fact;

import dev.procession.ejb.store.UnavailableException;

/** This node's facts have not caught up in the time that the reader would wait. */
public final class FactsLoadingException extends UnavailableException {
  private static final long serialVersionUID = 1L;

  public FactsLoadingException() {
    super("The server is still preparing this process's filters and breakdowns", null);
  }
}
