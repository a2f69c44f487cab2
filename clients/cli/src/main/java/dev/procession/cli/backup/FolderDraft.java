package dev.procession.cli.backup;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.procession.cli.local.DataFolder;
import dev.procession.cli.server.FolderLock;
import dev.procession.cli.server.Server;
import dev.procession.cli.terminal.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A data folder that a restore is filling, inside the target folder. No server looks there, so a
 * restore that is cut short leaves nothing half made, and the next restore deletes the draft.
 */
final class FolderDraft implements Closeable {
  private static final String NAME = ".restoring";
  private static final Set<String> IGNORED_ENTRIES = Set.of(NAME, "lock", "lost+found");

  private final DataFolder target;
  private final DataFolder folder;
  private final FolderLock lock;

  /** Keeps servers and other restores from the target until it is closed. */
  FolderDraft(DataFolder target) throws IOException {
    this.target = target;
    folder = new DataFolder(target.path().resolve(NAME));
    lock = new FolderLock(target);
  }

  DataFolder folder() {
    return folder;
  }

  /** Call this before making a draft, so that a refused folder gets no lock file. */
  static void refuseUnlessEmpty(DataFolder target) throws IOException {
    if (!Files.isDirectory(target.path())) {
      return;
    }
    for (Path entry : MoreFiles.listFiles(target.path())) {
      if (!IGNORED_ENTRIES.contains(entry.getFileName().toString())) {
        throw new Failure(
            "Expected an empty folder, but %s holds %s. Choose another with --data.",
            target, entry.getFileName());
      }
    }
  }

  /** Begins the draft with a backup's files, which only their owner may read. */
  void unpack(BackupFile backup) throws IOException {
    if (Files.exists(folder.path())) {
      Server.stopOrphans(folder);
      delete();
    }
    for (String path : backup.manifest().files()) {
      Path file = folder.path().resolve(path);
      Files.createDirectories(file.getParent());
      try (InputStream content = backup.read(Manifest.entryOfFile(path));
          FileChannel out =
              FileChannel.open(
                  file,
                  Set.of(CREATE_NEW, WRITE),
                  PosixFilePermissions.asFileAttribute(
                      PosixFilePermissions.fromString("rw-------")))) {
        content.transferTo(Channels.newOutputStream(out));
        out.force(true);
      }
    }
  }

  /** Moves the draft's files that the target lacks, and returns their paths. */
  List<String> publishFiles() throws IOException {
    List<String> moved = new ArrayList<>();
    for (String path : new OwnFiles(folder).list()) {
      Path file = target.path().resolve(path);
      if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectories(file.getParent());
        Files.move(folder.path().resolve(path), file);
        moved.add(path);
      }
    }
    return moved;
  }

  /** Moves the stopped database to the target. This comes last, and completes the restore. */
  void publishDatabase() throws IOException {
    Files.move(folder.databasePrograms(), target.databasePrograms());
    Files.move(folder.databasePassword(), target.databasePassword());
    Files.move(folder.database(), target.database());
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (Files.exists(folder.path())) {
        delete();
      }
    }
  }

  private void delete() throws IOException {
    MoreFiles.deleteRecursively(folder.path(), RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
