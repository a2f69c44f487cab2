package dev.procession.cli.server;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Prepares the folders inside a data folder. */
final class Folders {
  private Folders() {}

  /** Makes a folder exist and hold nothing. */
  static void empty(Path folder) throws IOException {
    Files.createDirectories(folder);
    MoreFiles.deleteDirectoryContents(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }

  /** Makes a folder exist, closed to other users. */
  static void makePrivate(Path folder) throws IOException {
    Files.createDirectories(folder);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
  }
}
