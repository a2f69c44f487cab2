package dev.procession.engine.logfile.row;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongIntHashMap;
import java.util.stream.Stream;

/** Counts how often each hash has come before, in 10 to 20 bytes for each distinct one. */
final class RepeatCounter {
  /** Many small tables grow one at a time, where a large one would need its old and new array. */
  private static final int TABLES = 256;

  /** Keeps the tables within about half of the heap. */
  private static final int HEAP_BYTES_EACH = 32;

  private final ImportOptions options;
  private final LongHashSet[] seen =
      Stream.generate(() -> new LongHashSet(4, 0.85)).limit(TABLES).toArray(LongHashSet[]::new);
  private final LongIntHashMap repeats = new LongIntHashMap();
  private long size;

  RepeatCounter(ImportOptions options) {
    this.options = options;
  }

  int countBefore(long hash) {
    if (!seen[(int) (hash >>> 56)].add(hash)) {
      return repeats.addTo(hash, 1);
    }
    options.checkFitsHeap(++size + repeats.size(), HEAP_BYTES_EACH, "events");
    return 0;
  }
}
