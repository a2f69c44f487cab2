package dev.procession.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import dev.procession.engine.language.syntax.SourceException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/** The file of events that {@code run} reads. */
record RunInput(String name, BufferedInputStream in, BadLines badLines) {
  private static final int PEEKED_BYTES = 256;
  private static final Splitter LINE_ENDS = Splitter.onPattern("\\r(?!\\r*\\z)");

  /** CloudEvents begin with a bracket or a brace, which no line of an event file does. */
  boolean holdsCloudEvents(boolean withModels) throws IOException {
    if (Ascii.toLowerCase(name).endsWith(".evt")) {
      return false;
    }
    in.mark(PEEKED_BYTES);
    String start = new String(in.readNBytes(PEEKED_BYTES), UTF_8);
    in.reset();
    return withModels || start.matches("(?s)[\\s\uFEFF]*[\\[{].*");
  }

  /** Gives each line with its number, and leaves out a line that {@code use} finds invalid. */
  void eachLine(BiConsumer<Integer, String> use) throws IOException {
    ByteLines lines = new ByteLines(in, Limits.MESSAGE_BYTES);
    int number = 0;
    for (byte[] line; (line = lines.next(() -> {})) != null; ) {
      List<String> parts;
      try {
        // A carriage return alone also ends a line, or one comment could hide a whole file.
        parts = LINE_ENDS.splitToList(CloudEvents.text(line));
      } catch (InvalidEventException notText) {
        badLines.add(++number, notText);
        continue;
      }
      for (String part : parts) {
        try {
          use.accept(++number, part);
        } catch (InvalidEventException | SourceException e) {
          badLines.add(number, e);
        }
      }
    }
  }
}
