package dev.procession.ejb.catalog;

import dev.procession.ejb.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The jars in {@code plugins} in the data folder. */
final class Plugins extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  Plugins() {
    super("plugins", new URL[0], Plugins.class.getClassLoader());
  }

  /** Takes up the jars that are new. One that has changed needs a restart. */
  void scan() {
    Path folder = Resources.dataFolder().resolve("plugins");
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).sorted().toList()) {
        addURL(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
