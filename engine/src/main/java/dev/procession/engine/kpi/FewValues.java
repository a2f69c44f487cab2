package dev.procession.engine.kpi;

import com.google.common.hash.Hashing;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.math.BigDecimal;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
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

  private static final int COUNT = 0;
  private static final int KEY = 1;
  private static final int CHECKSUM = 2;
  private static final int SUMS = 3;

  /**
   * The slots that have room in {@link #sums}. Most tables hold a value or two, and are kept small.
   */
  private long present;

  /** Three sums for each of those slots, in their order. */
  private long[] sums = {};

  void add(BigDecimal value, long count) {
    add(key(value), count);
  }

  private void add(long key, long count) {
    long hash = hash(key);
    long slots = 0;
    for (int row = 0; row < ROWS; row++) {
      slots |= 1L << slot(hash, row);
    }
    makeRoom(slots);
    for (long left = slots; left != 0; left &= left - 1) {
      int place = place(Long.numberOfTrailingZeros(left));
      sums[place + COUNT] += count;
      sums[place + KEY] += count * key;
      sums[place + CHECKSUM] += count * checksum(hash);
    }
  }

  void addAll(FewValues other) {
    makeRoom(other.present);
    addSums(other.present, other.sums);
  }

  private void addSums(long slots, long[] more) {
    int from = 0;
    for (long left = slots; left != 0; left &= left - 1) {
      int place = place(Long.numberOfTrailingZeros(left));
      for (int sum = 0; sum < SUMS; sum++) {
        sums[place + sum] += more[from++];
      }
    }
  }

  private void makeRoom(long slots) {
    long before = present;
    if ((before | slots) != before) {
      long[] earlier = sums;
      present |= slots;
      sums = new long[SUMS * Long.bitCount(present)];
      addSums(before, earlier);
    }
  }

  private int place(int slot) {
    return SUMS * Long.bitCount(present & ~(-1L << slot));
  }

  private long sum(int slot, int which) {
    return (present >>> slot & 1) == 0 ? 0 : sums[place(slot) + which];
  }

  boolean isEmpty() {
    return usedSlots() == 0;
  }

  boolean sameAs(FewValues other) {
    return IntStream.range(0, SLOTS * SUMS)
        .allMatch(each -> sum(each / SUMS, each % SUMS) == other.sum(each / SUMS, each % SUMS));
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
      long count = rest.sum(slot, COUNT);
      long key = rest.sum(slot, KEY) / count;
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
      long count = sum(slot, COUNT);
      if (count > 0 && sum(slot, KEY) % count == 0) {
        long hash = hash(sum(slot, KEY) / count);
        if (sum(slot, CHECKSUM) == count * checksum(hash) && slot(hash, slot >> ROW_BITS) == slot) {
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
      out.number(sum(slot, COUNT));
      out.number(sum(slot, KEY));
      out.number(sum(slot, CHECKSUM));
    }
  }

  static FewValues read(StateReader in) {
    FewValues values = new FewValues();
    values.makeRoom(in.bits());
    for (int place = 0; place < values.sums.length; place++) {
      values.sums[place] = in.number();
    }
    return values;
  }

  /** One bit for each slot that holds anything. */
  private long usedSlots() {
    long used = 0;
    int place = 0;
    for (long left = present; left != 0; left &= left - 1, place += SUMS) {
      if ((sums[place + COUNT] | sums[place + KEY] | sums[place + CHECKSUM]) != 0) {
        used |= Long.lowestOneBit(left);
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
