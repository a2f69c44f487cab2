package dev.procession.web.signin;

import dev.procession.ejb.user.TooManyGuessesException;
import jakarta.ws.rs.core.Response.Status;
import org.jspecify.annotations.Nullable;

/** Keeps a person on the sign-in page. Its message says what they can do there. */
public final class SignInRefusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public final Status status;

  /** The name to offer in the form. */
  public final String user;

  /** The address that the user was going to. */
  public final String next;

  /** The seconds to wait before the next attempt, if waiting helps. */
  public final @Nullable Long retryAfter;

  private SignInRefusal(
      Status status, String advice, String user, String next, @Nullable Long retryAfter) {
    super(advice, null, false, false);
    this.status = status;
    this.user = user;
    this.next = next;
    this.retryAfter = retryAfter;
  }

  static SignInRefusal lockedOut(TooManyGuessesException guesses, String user, String next) {
    return new SignInRefusal(
        Status.TOO_MANY_REQUESTS,
        guesses.getMessage() + ". If you have forgotten your password, an admin can set a new one.",
        user,
        next,
        guesses.seconds());
  }

  static SignInRefusal producer(String user, String next) {
    return new SignInRefusal(
        Status.FORBIDDEN,
        user
            + " is a producer, which only sends events and cannot open pages. Sign in as another"
            + " user, or ask an admin for a viewer's account.",
        "",
        next,
        null);
  }
}
