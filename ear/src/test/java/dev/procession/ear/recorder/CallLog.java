package dev.procession.ear.recorder;

import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * The lines that the recording plug-ins write to the data folder. They use only the API and the
 * JDK.
 */
public final class CallLog {
  public static final String FILE = "recording.txt";

  private CallLog() {}

  static synchronized void add(String line) {
    try {
      Path file = Path.of(System.getProperty("procession.data"), FILE);
      Files.writeString(file, line + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void add(Setup setup, String what) {
    add(setup.chain() + " " + setup.name() + " " + what);
  }

  /** Records a step of the life cycle, and fails in the one that {@code failIn} names. */
  static void step(Setup setup, String step) {
    add(setup, step);
    if (setup.settings().text("failIn", "").equals(step)) {
      throw new IllegalStateException("told to fail in " + step);
    }
  }
}
