package dev.procession.engine.kpi;

import com.google.common.hash.Hashing;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives back an aggregate's exact values while few of them differ: nearly always up to 30, and
 * seldom above 45. It is an invertible Bloom lookup table. For one thread.
 *
 * <p>A value is added to one slot in each of four rows, which its hash chooses. A slot holds only
 * three sums: how many values, their keys, and their checksums. To list the values, find a slot
 * that holds one value alone, take that value out of its four slots, and repeat.
 *
 * <p>A plain list would have to be dropped when it grew long, and would be missed once values were
 * taken out again. Sums have a fixed size, and do not depend on what came and went.
 */
final class FewValues {
  private static final int ROWS = 4;
  private static final int ROW_BITS = 4;
  private static final int SLOTS = ROWS << ROW_BITS;

  /** A key is a value's digits, followed by this many bits for its scale. */
  private static final int SCALE_BITS = 5;

  private static final int MOST_DIGITS = 17;

  /** The scale in the key of any value that is too long for one. */
  private static final int TOO_LONG = (1 << SCALE_BITS) - 1;

  private final long[] counts = new long[SLOTS];
  private final long[] keys = new long[SLOTS];
  private final long[] checksums = new long[SLOTS];

  void add(BigDecimal value, long count) {
    add(key(value), count);
  }

  private void add(long key, long count) {
    long hash = hash(key);
    for (int row = 0; row < ROWS; row++) {
      int slot = slot(hash, row);
      counts[slot] += count;
      keys[slot] += count * key;
      checksums[slot] += count * checksum(hash);
    }
  }

  void addAll(FewValues other) {
    for (int slot = 0; slot < SLOTS; slot++) {
      counts[slot] += other.counts[slot];
      keys[slot] += other.keys[slot];
      checksums[slot] += other.checksums[slot];
    }
  }

  boolean isEmpty() {
    return usedSlots() == 0;
  }

  boolean sameAs(FewValues other) {
    return Arrays.equals(counts, other.counts)
        && Arrays.equals(keys, other.keys)
        && Arrays.equals(checksums, other.checksums);
  }

  /** Each value with its count, or null where they are too many or too long. */
  @Nullable NavigableMap<BigDecimal, Long> list() {
    FewValues rest = new FewValues();
    rest.addAll(this);
    NavigableMap<BigDecimal, Long> values = new TreeMap<>();
    // Each turn empties a slot, so there are no more turns than slots.
    for (int turn = 0; turn < SLOTS; turn++) {
      int slot = rest.slotOfOneValue();
      if (slot < 0) {
        break;
      }
      long count = rest.counts[slot];
      long key = rest.keys[slot] / count;
      int scale = (int) (key & TOO_LONG);
      if (scale == TOO_LONG) {
        return null;
      }
      values.put(BigDecimal.valueOf(key >> SCALE_BITS, scale), count);
      rest.add(key, -count);
    }
    return rest.isEmpty() ? values : null;
  }

  /** A slot whose values are all the same, or -1. */
  private int slotOfOneValue() {
    for (int slot = 0; slot < SLOTS; slot++) {
      long count = counts[slot];
      if (count > 0 && keys[slot] % count == 0) {
        long hash = hash(keys[slot] / count);
        if (checksums[slot] == count * checksum(hash) && slot(hash, slot >> ROW_BITS) == slot) {
          return slot;
        }
      }
    }
    return -1;
  }

  void write(StateWriter out) {
    long used = usedSlots();
    out.bits(used);
    for (long left = used; left != 0; left &= left - 1) {
      int slot = Long.numberOfTrailingZeros(left);
      out.number(counts[slot]);
      out.number(keys[slot]);
      out.number(checksums[slot]);
    }
  }

  static FewValues read(StateReader in) {
    FewValues values = new FewValues();
    for (long left = in.bits(); left != 0; left &= left - 1) {
      int slot = Long.numberOfTrailingZeros(left);
      values.counts[slot] = in.number();
      values.keys[slot] = in.number();
      values.checksums[slot] = in.number();
    }
    return values;
  }

  /** One bit for each slot that holds anything. */
  private long usedSlots() {
    long used = 0;
    for (int slot = 0; slot < SLOTS; slot++) {
      if ((counts[slot] | keys[slot] | checksums[slot]) != 0) {
        used |= 1L << slot;
      }
    }
    return used;
  }

  private static long key(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    int scale = Math.max(0, stripped.scale());
    if (scale >= TOO_LONG || stripped.precision() - stripped.scale() + scale > MOST_DIGITS) {
      return TOO_LONG;
    }
    return (stripped.movePointRight(scale).longValueExact() << SCALE_BITS) | scale;
  }

  /** Slots are stored, so this is a hash that never changes. */
  private static long hash(long key) {
    return Hashing.farmHashFingerprint64().hashLong(key).asLong();
  }

  private static int slot(long hash, int row) {
    return (row << ROW_BITS) + (int) ((hash >>> (row * ROW_BITS)) & ((1 << ROW_BITS) - 1));
  }

  private static long checksum(long hash) {
    return hash >> 40;
  }
}
