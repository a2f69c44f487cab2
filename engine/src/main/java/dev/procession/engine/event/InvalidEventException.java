package dev.procession.engine.event;

/** Input that is no valid event. The message is the reason, fit to show to its sender. */
public final class InvalidEventException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final boolean tooLarge;

  public InvalidEventException(String reason) {
    this(reason, false);
  }

  InvalidEventException(String reason, boolean tooLarge) {
    super(reason);
    this.tooLarge = tooLarge;
  }

  /** Has no stack trace: bad input is no bug, and one message may cause thousands of these. */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** The same refusal, naming the event by its place, counted from 0, and by its ID. */
  public InvalidEventException at(int index, String id) {
    return new InvalidEventException(
        "Event %d (id '%s'): %s".formatted(index + 1, RejectionReasons.brief(id), reason()),
        tooLarge);
  }

  /** Whether it was refused for its size in bytes. */
  public boolean isTooLarge() {
    return tooLarge;
  }

  /** The same refusal, naming the event's place among those that came with it, counted from 0. */
  public InvalidEventException at(int index) {
    return new InvalidEventException("Event " + (index + 1) + ": " + getMessage(), tooLarge);
  }
}
