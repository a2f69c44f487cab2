package dev.procession.cli.command;

import com.google.common.base.Ascii;
import dev.procession.cli.terminal.Failure;
import dev.procession.engine.bpmn.BpmnFile;
import dev.procession.engine.event.CloudEvents;
import dev.procession.engine.event.InvalidEventException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file that a user named, where {@code -} is standard input. */
record InputFile(String name) {
  private static final int SOURCE_BYTES = 1 << 20;

  boolean holdsMonitors() {
    return Ascii.toLowerCase(name).endsWith(".mon");
  }

  boolean holdsDiagram() {
    return name.matches("(?is).*\\.(bpmn2?|xml)");
  }

  InputStream open() throws IOException {
    if (name.equals("-")) {
      return System.in;
    }
    // Unlike the streams of Files, this one can tell what is available in a named pipe.
    return new FileInputStream(name);
  }

  /** The text of monitors. */
  String source() throws IOException {
    return text(SOURCE_BYTES);
  }

  /** The bytes of a model, whose format says how they are read. */
  byte[] sourceBytes() throws IOException {
    return bytes(SOURCE_BYTES);
  }

  byte[] diagramBytes() throws IOException {
    return bytes(BpmnFile.MOST_BYTES);
  }

  /** The whole file, which must be UTF-8. The limit is in bytes, and a whole number of MiB. */
  String text(int limit) throws IOException {
    try {
      return CloudEvents.text(bytes(limit));
    } catch (InvalidEventException notText) {
      throw new Failure(notText, "%s: %s", name, notText.getMessage());
    }
  }

  private byte[] bytes(int limit) throws IOException {
    try (InputStream in = open()) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new Failure("%s: The file is over the limit of %d MiB.", name, limit >> 20);
      }
      return bytes;
    }
  }
}
