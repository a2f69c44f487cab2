package dev.procession.engine.logfile.workbook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import dev.procession.engine.event.Limits;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.LogFileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Measures the parts of a workbook before they are parsed, since a small file may unpack to more
 * than the heap holds. The sizes that the archive declares are not trusted.
 */
final class WorkbookParts {
  /** The parts that are kept in memory whole. */
  private static final Pattern HELD =
      Pattern.compile("(sharedstrings|styles|workbook)[^/]*\\.xml$");

  /** Keeps ordinary texts within a quarter of the heap. */
  private static final int HEAP_BYTES_EACH = 8;

  private static final int LONGEST_TEXT = 8 * Limits.EVENT_BYTES;

  private static final Pattern CALCULATE_ON_LOAD = Pattern.compile("fullCalcOnLoad=[\"'](1|true)");

  private final ImportOptions options;
  private long heldBytes;
  boolean hasStyles;

  /** Whether a script wrote it, and left its formulas for a spreadsheet to calculate. */
  boolean uncalculated;

  private WorkbookParts(ImportOptions options) {
    this.options = options;
  }

  /** Refuses a workbook that needs too much memory. */
  static WorkbookParts of(Path file, ImportOptions options) throws IOException {
    WorkbookParts parts = new WorkbookParts(options);
    try (ZipFile zip = new ZipFile(file.toFile(), ISO_8859_1)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        String name = Ascii.toLowerCase(entry.getName());
        boolean held = HELD.matcher(name).find();
        parts.hasStyles |= name.startsWith("xl/styles");
        if (held || name.startsWith("xl/worksheets/")) {
          try (InputStream part = zip.getInputStream(entry)) {
            parts.measure(part, held);
          }
        }
      }
      try (InputStream main = zip.getInputStream(zip.getEntry(Workbook.MAIN_PART))) {
        parts.uncalculated =
            CALCULATE_ON_LOAD.matcher(new String(main.readAllBytes(), ISO_8859_1)).find();
      }
    }
    return parts;
  }

  private void measure(InputStream part, boolean held) throws IOException {
    byte[] chunk = new byte[1 << 16];
    long sinceTag = 0;
    for (int length = part.read(chunk); length >= 0; length = part.read(chunk)) {
      heldBytes += held ? length : 0;
      options.checkFitsHeap(heldBytes, HEAP_BYTES_EACH, "bytes of a workbook's texts");
      for (int i = 0; i < length; i++) {
        sinceTag = chunk[i] == '<' ? 0 : sinceTag + 1;
      }
      if (sinceTag > LONGEST_TEXT) {
        throw new LogFileException(
            "A cell of the workbook is far over the limit of 1 MiB for an event.");
      }
    }
  }
}
