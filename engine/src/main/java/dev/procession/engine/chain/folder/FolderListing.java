package dev.procession.engine.chain.folder;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What is in a folder, or why that cannot be told. */
final class FolderListing {
  private FolderListing() {}

  /** The entries whose names do not begin with a dot, in the order of their names. */
  static List<Path> of(Path folder) throws IOException {
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(entry -> !nameOf(entry).startsWith(".")).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  static String nameOf(Path entry) {
    return String.valueOf(entry.getFileName());
  }

  /** The message of most of the file system's exceptions is a path alone. */
  static String reasonOf(IOException failure) {
    String path = String.valueOf(failure.getMessage());
    if (failure instanceof NoSuchFileException) {
      return path + " does not exist";
    } else if (failure instanceof AccessDeniedException) {
      return "no permission for " + path;
    } else if (failure instanceof NotDirectoryException) {
      return path + " is not a folder";
    }
    return failure instanceof FileAlreadyExistsException ? path + " is in the way" : path;
  }
}
