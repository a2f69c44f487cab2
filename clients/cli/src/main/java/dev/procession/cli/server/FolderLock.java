package dev.procession.cli.server;

import dev.procession.cli.local.DataFolder;
import dev.procession.cli.local.RunningServer;
import dev.procession.cli.terminal.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** The sole right to run a server on a data folder. The system frees it when its process dies. */
public final class FolderLock implements Closeable {
  private final FileChannel file;

  public FolderLock(DataFolder folder) throws IOException {
    // PostgreSQL's programs hand paths to a shell, in double quotes.
    if (folder.toString().matches("(?s).*[\"$`\\\\\\n].*")) {
      throw new Failure("Expected a data folder without \" $ ` or \\, but found %s.", folder);
    }
    if (Files.isRegularFile(folder.path())) {
      throw new Failure("Expected a folder for the data, but %s is a file.", folder);
    }
    if (!Files.isDirectory(folder.path())) {
      Files.createDirectories(folder.path());
    }
    file =
        FileChannel.open(
            folder.path().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (file.tryLock() == null) {
      file.close();
      throw new Failure(
          "A server is already running on %s%s. Stop it, or choose another folder with --data.",
          folder, RunningServer.find(folder.path()).map(other -> ", at " + other.url()).orElse(""));
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
