package dev.procession.engine.logfile.time;

import java.time.DateTimeException;

/** An abbreviation such as CST, which several zones use. The message says so, for a user. */
public final class AmbiguousZoneException extends DateTimeException {
  private static final long serialVersionUID = 1L;

  AmbiguousZoneException(String abbreviation, String offsets) {
    super(abbreviation + " is ambiguous: it may mean " + offsets);
  }
}
