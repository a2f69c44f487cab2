package dev.procession.engine.map;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Counts and their seconds, sorted by an integer key. For one thread. */
final class NumberedCounts {
  /** One count, how many of those counted have a duration, and the sum of these. */
  static final class Count {
    final int key;
    long count;
    long timed;
    BigDecimal seconds = BigDecimal.ZERO;

    private Count(int key) {
      this.key = key;
    }

    void time(BigDecimal more) {
      timed++;
      seconds = seconds.add(more);
    }
  }

  private final List<Count> counts = new ArrayList<>();

  List<Count> all() {
    return counts;
  }

  boolean has(int key) {
    return search(key) >= 0;
  }

  /** The key's count, which begins at zero. */
  Count of(int key) {
    int index = search(key);
    if (index < 0) {
      index = ~index;
      counts.add(index, new Count(key));
    }
    return counts.get(index);
  }

  /** The key's index, or the complement of the index at which it belongs. */
  private int search(int key) {
    int low = 0;
    int high = counts.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int found = counts.get(middle).key;
      if (found == key) {
        return middle;
      } else if (found < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return ~low;
  }

  void write(StateWriter out) {
    out.number(counts.size());
    for (Count count : counts) {
      out.number(count.key);
      out.number(count.count);
      out.number(count.timed);
      if (count.timed != 0) {
        out.decimal(count.seconds);
      }
    }
  }

  void read(StateReader in) {
    for (int left = in.count(); left > 0; left--) {
      Count count = new Count(in.count());
      count.count = in.number();
      count.timed = in.number();
      if (count.timed != 0) {
        count.seconds = in.decimal();
      }
      counts.add(count);
    }
  }
}
