package dev.procession.ejb.catalog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The jars in {@code plugins} in the data folder. */
public final class Plugins extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final Path folder;

  public Plugins(Path folder) {
    super("plugins", new URL[0], Plugins.class.getClassLoader());
    this.folder = folder;
  }

  /** Adds the jars that are new, and returns itself. A jar that has changed needs a restart. */
  public ClassLoader scan() {
    if (!Files.isDirectory(folder)) {
      return this;
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        addURL(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }
}
