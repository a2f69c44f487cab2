package dev.procession.engine.chain.folder;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a stream into lines without decoding it, so that a bad byte spoils only its own line. Blank
 * lines, line ends and a UTF-8 byte order mark are left out. For one thread.
 */
final class LineSplitter {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final InputStream in;
  private final int maxLength;
  private final byte[] buffer = new byte[64 << 10];
  private int from;
  private int to;
  private long offset;
  private long number;
  private boolean tooLong;

  /** The place after a line, with that line's number. */
  record Position(long offset, long line) {
    static final Position START = new Position(0, 0);
  }

  LineSplitter(InputStream in, Position start, int maxLength) throws IOException {
    this.in = in;
    this.maxLength = maxLength;
    in.skipNBytes(start.offset());
    offset = start.offset();
    number = start.line();
  }

  Position position() {
    return new Position(offset, number);
  }

  /** The next line, which is empty if it is too long, or null at the end. */
  byte @Nullable [] next() throws IOException {
    while (fill()) {
      byte[] line = trimmed(readLine());
      if (tooLong) {
        return new byte[0];
      } else if (!isBlank(line)) {
        return line;
      }
    }
    return null;
  }

  private byte[] readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    tooLong = false;
    for (boolean ended = false; !ended && fill(); ) {
      int end = from;
      while (end < to && buffer[end] != '\n') {
        end++;
      }
      tooLong |= line.size() + end - from > maxLength;
      if (!tooLong) {
        line.write(buffer, from, end - from);
      }
      ended = end < to;
      int next = ended ? end + 1 : end;
      offset += next - from;
      from = next;
    }
    number++;
    return tooLong ? new byte[0] : line.toByteArray();
  }

  private boolean fill() throws IOException {
    if (from == to) {
      from = 0;
      to = Math.max(0, in.read(buffer));
    }
    return from < to;
  }

  private byte[] trimmed(byte[] line) {
    int mark = BYTE_ORDER_MARK.length;
    boolean marked =
        number == 1
            && line.length >= mark
            && Arrays.equals(line, 0, mark, BYTE_ORDER_MARK, 0, mark);
    boolean returns = line.length > 0 && line[line.length - 1] == '\r';
    return marked || returns
        ? Arrays.copyOfRange(line, marked ? mark : 0, returns ? line.length - 1 : line.length)
        : line;
  }

  private static boolean isBlank(byte[] line) {
    for (byte each : line) {
      if (each != ' ' && each != '\t') {
        return false;
      }
    }
    return true;
  }
}
