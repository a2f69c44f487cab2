package dev.procession.engine.logfile.row;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.input.BOMInputStream;

/** A log's unpacked content, which can be read more than once. */
public interface LogBytes {
  InputStream open() throws IOException;

  /** Its text, by its byte-order mark if it has one. Bytes that do not fit are an error. */
  default BufferedReader text(Charset unmarked) throws IOException {
    return text(unmarked, CodingErrorAction.REPORT);
  }

  /** The message for bytes that do not fit. Text is decoded ahead, so it looks for their line. */
  default LogFileException notText(CharacterCodingException cause, ImportOptions options)
      throws IOException {
    Charset charset = options.charset();
    try (LineNumberReader text = new LineNumberReader(text(charset, CodingErrorAction.REPLACE))) {
      int character;
      do {
        character = text.read();
      } while (character >= 0 && character != '\uFFFD');
      return new LogFileException(
          cause,
          "Expected text in %s, but found other bytes on line %d. Name the file's encoding with"
              + " %s, such as windows-1252.",
          charset,
          text.getLineNumber() + 1,
          options.name(ImportOption.ENCODING));
    }
  }

  private BufferedReader text(Charset unmarked, CodingErrorAction onBadBytes) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(open())
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
            .get();
    Charset charset = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : unmarked;
    return new BufferedReader(
        new InputStreamReader(
            bytes,
            charset.newDecoder().onMalformedInput(onBadBytes).onUnmappableCharacter(onBadBytes)));
  }
}
