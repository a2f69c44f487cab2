package dev.procession.engine.field;

import com.google.common.base.Ascii;

/** A value that its type cannot hold, or typed text that cannot be read. */
public final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Mismatch(String expected, String found) {
    this("Expected " + expected + ", but found " + found);
  }

  public Mismatch(String reason) {
    super(reason, null, false, false);
  }

  /** Quotes the text that came, or its beginning. */
  public static Mismatch of(String expected, String text) {
    return new Mismatch(expected, "'" + Spelling.storable(Ascii.truncate(text, 60, "...")) + "'");
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
