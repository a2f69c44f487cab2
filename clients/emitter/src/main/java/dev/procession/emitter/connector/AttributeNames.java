package dev.procession.emitter.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.regex.Pattern;

/** Makes an engine's names acceptable as attributes. A label in a diagram often has two lines. */
final class AttributeNames {
  private static final int BYTES = 512;
  private static final Pattern BREAKS = Pattern.compile("[ \\p{Cc}]*\\p{Cc}[ \\p{Cc}]*");

  private AttributeNames() {}

  static String printable(String name) {
    String line = BREAKS.matcher(name).replaceAll(" ").strip();
    ByteBuffer fitting = ByteBuffer.allocate(BYTES);
    // The encoder stops before the first character that does not fit whole.
    UTF_8
        .newEncoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .encode(CharBuffer.wrap(line), fitting, true);
    return UTF_8.decode(fitting.flip()).toString();
  }
}
