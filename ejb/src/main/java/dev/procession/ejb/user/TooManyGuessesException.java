package dev.procession.ejb.user;

import dev.procession.engine.wording.Wording;

/** A password was not looked at, because too many wrong ones came before it. */
public final class TooManyGuessesException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long seconds;

  TooManyGuessesException(long seconds) {
    super(
        "There were too many wrong passwords. Try again in "
            + Wording.count((seconds + 59) / 60, "minute"));
    this.seconds = seconds;
  }

  /** How long to wait. */
  public long seconds() {
    return seconds;
  }
}
