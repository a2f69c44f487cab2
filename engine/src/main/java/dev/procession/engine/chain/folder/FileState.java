package dev.procession.engine.chain.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file as it looked at one moment. Writing to the file or replacing it gives a different state.
 *
 * @param key the file system's own identity for it, which need not outlast a restart
 */
record FileState(Path path, long size, Instant modified, @Nullable Object key) {
  /**
   * Null if the path is gone or is no regular file. A link could lead to any file of the server.
   */
  static @Nullable FileState of(Path path) throws IOException {
    try {
      BasicFileAttributes it =
          Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
      return it.isRegularFile()
          ? new FileState(path, it.size(), it.lastModifiedTime().toInstant(), it.fileKey())
          : null;
    } catch (NoSuchFileException gone) {
      return null;
    }
  }

  String name() {
    return FolderListing.nameOf(path);
  }

  boolean isCurrent() throws IOException {
    return equals(of(path));
  }
}
