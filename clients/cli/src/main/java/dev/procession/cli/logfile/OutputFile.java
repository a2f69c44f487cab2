package dev.procession.cli.logfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import com.google.common.base.Ascii;
import dev.procession.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** A file that a user named for a command's output, where {@code -} is standard output. */
record OutputFile(String name, PrintWriter standardOutput) {
  private static final int BUFFER = 1 << 16;

  /** Whether its name has an extension, alone or before {@code .gz}. */
  boolean hasExtension(String extension) {
    String lower = Ascii.toLowerCase(name);
    return lower.endsWith("." + extension) || lower.endsWith("." + extension + ".gz");
  }

  /** Copies UTF-8 text here. */
  void receive(InputStream text) throws IOException {
    if (name.equals("-")) {
      print(new InputStreamReader(text, UTF_8));
    } else {
      receiveBytes(text);
    }
  }

  /** Copies any content here. A file is replaced only once all of it has come. */
  void receiveBytes(InputStream content) throws IOException {
    if (name.equals("-")) {
      content.transferTo(System.out);
      if (System.out.checkError()) {
        throw new Failure("Standard output took only a part of the file.");
      }
      return;
    }
    Path file = Path.of(name);
    if (Files.exists(file, NOFOLLOW_LINKS) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      write(content, file);
      return;
    }
    Path part = Path.of(name + ".part");
    try {
      write(content, part);
      Files.move(part, file, REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(part);
    }
  }

  private void write(InputStream content, Path file) throws IOException {
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = hasExtension("gz") ? new GZIPOutputStream(plain, BUFFER) : plain) {
      content.transferTo(out);
    }
  }

  private void print(Reader text) throws IOException {
    char[] chunk = new char[BUFFER];
    for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
      standardOutput.write(chunk, 0, length);
      // A PrintWriter and a PrintStream swallow their errors, such as a full disk.
      if (standardOutput.checkError() || System.out.checkError()) {
        throw new Failure("Standard output took only a part of the text.");
      }
    }
  }
}
