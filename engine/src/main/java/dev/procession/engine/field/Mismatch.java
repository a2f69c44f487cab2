package dev.procession.engine.field;

import com.google.common.base.Ascii;

/** A value that its type cannot hold. */
public final class Mismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Mismatch(String expected, String found) {
    super("Expected " + expected + ", but found " + found, null, false, false);
  }

  /** Quotes the text that came, or its beginning. */
  public static Mismatch of(String expected, String text) {
    return new Mismatch(expected, "'" + Spelling.storable(Ascii.truncate(text, 60, "...")) + "'");
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
