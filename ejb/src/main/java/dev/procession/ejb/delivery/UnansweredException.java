package dev.procession.ejb.delivery;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A delivery got no answer, so its messages may have arrived or not. */
public final class UnansweredException extends IOException {
  private static final long serialVersionUID = 1L;

  public UnansweredException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
