package dev.procession.engine.tally;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts, or changes to counts, by key. For one thread. */
public final class Tallies {
  private static final Comparator<Key> KEY_ORDER =
      Comparator.comparing(Key::kind).thenComparing(Key::name).thenComparing(Key::target);

  private final Map<Key, Tally> tallies = new HashMap<>();

  /**
   * What is counted.
   *
   * @param target the far end of an edge, and otherwise empty
   */
  public record Key(String kind, String name, String target) {}

  /** A count, and the durations of those counted that have one. */
  public static final class Tally {
    private long count;
    private long timed;
    private BigDecimal seconds = BigDecimal.ZERO;
    private @Nullable Supplier<String> detail;

    public long count() {
      return count;
    }

    public long timed() {
      return timed;
    }

    public BigDecimal seconds() {
      return seconds;
    }

    /** Text that is the same for all who share the key, such as a variant's activities. */
    public @Nullable String detail() {
      return detail == null ? null : detail.get();
    }
  }

  /** Adds to a count. A negative number takes out. */
  public void add(Key key, long count) {
    tally(key).count += count;
  }

  /** Adds to a count, to how many of those counted have a duration, and to the sum of these. */
  public void add(Key key, long count, long timed, BigDecimal seconds) {
    Tally tally = tally(key);
    tally.count += count;
    tally.timed += timed;
    tally.seconds = tally.seconds.add(seconds);
  }

  /** Adds to a count whose key has a detail. The detail is computed only when it is read. */
  public void add(Key key, long count, Supplier<String> detail) {
    Tally tally = tally(key);
    tally.count += count;
    tally.detail = detail;
  }

  public long count(Key key) {
    Tally tally = tallies.get(key);
    return tally == null ? 0 : tally.count;
  }

  /** The tallies that are not zero, in key order. */
  public SortedMap<Key, Tally> nonZero() {
    SortedMap<Key, Tally> sorted = new TreeMap<>(KEY_ORDER);
    tallies.forEach(
        (key, tally) -> {
          if (tally.count != 0 || tally.timed != 0 || tally.seconds.signum() != 0) {
            sorted.put(key, tally);
          }
        });
    return sorted;
  }

  private Tally tally(Key key) {
    return tallies.computeIfAbsent(key, unused -> new Tally());
  }
}
