package dev.procession.engine.logfile.csv;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongLongHashMap;
import dev.procession.engine.logfile.row.ImportOptions;
import dev.procession.engine.logfile.row.Row;
import dev.procession.engine.logfile.row.RowEvents;
import java.time.Instant;

/** Finds each instance's earliest row, wherever it stands, to carry the fields of its case. */
final class FirstRows {
  private static final long TAKEN = Long.MIN_VALUE;

  /** Keeps the tables within a quarter of the heap. */
  private static final int HEAP_BYTES_EACH = 256;

  private final ImportOptions options;

  private final LongLongHashMap earliest = new LongLongHashMap();
  private final LongIntHashMap caseHashes = new LongIntHashMap();

  FirstRows(ImportOptions options) {
    this.options = options;
  }

  void see(Row row, int caseHash) {
    long instance = RowEvents.hash(row.instance());
    if (micros(row) < earliest.getOrDefault(instance, Long.MAX_VALUE)) {
      earliest.put(instance, micros(row));
      caseHashes.put(instance, caseHash);
      options.checkFitsHeap(earliest.size(), HEAP_BYTES_EACH, "instances with case columns");
    }
  }

  /**
   * Whether this row carries the case's fields. The earliest row does. So does any row whose case
   * columns differ from the earliest row's, so that nothing is lost.
   */
  boolean carriesCase(Row row, int caseHash) {
    long instance = RowEvents.hash(row.instance());
    if (earliest.get(instance) == micros(row)) {
      earliest.put(instance, TAKEN);
      return true;
    }
    return caseHashes.get(instance) != caseHash;
  }

  private static long micros(Row row) {
    Instant time = row.earliest();
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }
}
