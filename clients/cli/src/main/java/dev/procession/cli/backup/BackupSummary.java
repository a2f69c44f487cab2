package dev.procession.cli.backup;

import dev.procession.cli.local.DataFolder;
import dev.procession.cli.terminal.ResultPrinter;
import java.nio.file.Path;
import java.util.List;

/**
 * What {@code backup} and {@code restore} tell the operator.
 *
 * @param files the files that were taken from, or put into, the folder {@code data}
 */
record BackupSummary(
    String file, String taken, String schemaVersion, long rows, String data, List<String> files) {

  static BackupSummary of(Path file, DataFolder folder, Manifest manifest, List<String> files) {
    return new BackupSummary(
        file.toString(),
        manifest.taken(),
        manifest.schemaVersion(),
        manifest.rows(),
        folder.toString(),
        files);
  }

  void print(ResultPrinter output, String done) {
    output.result(
        this,
        () -> {
          output.line("%s.", done);
          output.line("  Taken:    %s", taken.replaceFirst("\\.\\d+", ""));
          output.line("  Database: %,d rows of schema version %s", rows, schemaVersion);
          output.line("  Folder:   %s", data);
          output.line("  Files:    %s", files.isEmpty() ? "none" : String.join(", ", files));
        });
  }
}
