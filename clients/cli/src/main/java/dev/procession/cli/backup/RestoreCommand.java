package dev.procession.cli.backup;

import dev.procession.cli.local.DataFolder;
import dev.procession.cli.serve.StoreOptions;
import dev.procession.cli.server.BundledDatabase;
import dev.procession.cli.terminal.Failure;
import dev.procession.cli.terminal.ResultPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code procession restore}. */
@Command(
    name = "restore",
    description = "Fills an empty data folder, or an empty external database, from a backup.")
public final class RestoreCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "What 'backup' wrote.")
  private Path file = Path.of("");

  @Mixin private StoreOptions store = new StoreOptions();
  @Mixin private ResultPrinter output = new ResultPrinter();

  @Override
  public Integer call() throws IOException {
    DataFolder folder = store.folder();
    String external = store.reachableDatabase();
    try (BackupFile backup = BackupFile.open(file)) {
      List<String> files =
          external == null ? toFolder(backup, folder) : toDatabase(backup, folder, external);
      BackupSummary.of(file, folder, backup.manifest(), files).print(output, "Restored " + file);
    }
    return ExitCode.OK;
  }

  private List<String> toFolder(BackupFile backup, DataFolder folder) throws IOException {
    FolderDraft.refuseUnlessEmpty(folder);
    try (FolderDraft draft = new FolderDraft(folder)) {
      draft.unpack(backup);
      try (BundledDatabase database = BundledDatabase.start(draft.folder())) {
        load(backup, database.url());
      }
      List<String> files = draft.publishFiles();
      draft.publishDatabase();
      return files;
    }
  }

  /** A node's folder may be set up already, so its files stay and only missing ones are added. */
  private List<String> toDatabase(BackupFile backup, DataFolder folder, String url)
      throws IOException {
    if (Files.exists(folder.database())) {
      throw new Failure(
          "Expected a folder for the backup's files, but %s has a database of its own."
              + " Choose another with --data.",
          folder);
    }
    try (FolderDraft draft = new FolderDraft(folder)) {
      draft.unpack(backup);
      load(backup, url);
      List<String> files = draft.publishFiles();
      backup.manifest().files().stream()
          .filter(path -> !files.contains(path))
          .forEach(path -> output.note("Kept %s as it was.", folder.path().resolve(path)));
      return files;
    }
  }

  private void load(BackupFile backup, String url) {
    try (LongTransaction transaction = new LongTransaction(url)) {
      new Loader(transaction, backup, output.notes()).load();
    } catch (IOException | SQLException e) {
      throw new Failure(e, "The restore failed: %s", Failure.describe(e));
    }
  }
}
