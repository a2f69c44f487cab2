package dev.procession.ejb.analysis.fact;

/** A question has an answer that would take too much memory. */
public final class AnswerTooLargeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AnswerTooLargeException() {
    super(
        "The answer is over the limit of about 200,000 rows; "
            + "add a filter, or choose a dimension with fewer members");
  }
}
