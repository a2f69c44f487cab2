package dev.procession.engine.instance;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The identities that an instance has seen, as hashes, each with the position of the event that
 * bore it. The first few are part of the state. The rest are rows, of which a work request fetches
 * only the hashes of its own events, so the state stays small.
 */
final class SeenIdentities {
  static final long NEVER = -1;
  private static final int INLINE = 32;

  private long[] hashes = {};
  private long[] positions = {};
  private final Map<Long, Long> added = new HashMap<>();
  private Map<Long, Long> fetched = Map.of();
  private long count;
  private long lowest = Long.MAX_VALUE;

  long count() {
    return count;
  }

  boolean hasRows() {
    return count > INLINE;
  }

  void fetched(Map<Long, Long> rows) {
    fetched = rows;
  }

  /** The rows to store. */
  Map<Long, Long> added() {
    return added;
  }

  /** The position of the event that bore the identity, or {@link #NEVER}. */
  long positionOf(long hash) {
    for (int i = 0; i < inline(); i++) {
      if (hashes[i] == hash) {
        return positions[i];
      }
    }
    return hasRows() ? added.getOrDefault(hash, fetched.getOrDefault(hash, NEVER)) : NEVER;
  }

  void add(long hash, long position) {
    if (count < INLINE) {
      reserve(inline() + 1);
      hashes[inline()] = hash;
      positions[inline()] = position;
    } else {
      added.put(hash, position);
    }
    count++;
    lowest = Math.min(lowest, position);
  }

  void write(StateWriter out) {
    out.number(count);
    out.number(lowest);
    for (int i = 0; i < inline(); i++) {
      out.bits(hashes[i]);
      out.number(positions[i] - (i == 0 ? lowest : positions[i - 1]));
    }
  }

  void read(StateReader in) {
    count = in.number();
    lowest = in.number();
    reserve(inline());
    for (int i = 0; i < inline(); i++) {
      hashes[i] = in.bits();
      positions[i] = in.number() + (i == 0 ? lowest : positions[i - 1]);
    }
  }

  /** The lowest position seen, which does not depend on the order in which events were taken. */
  long firstPosition() {
    return lowest;
  }

  private void reserve(int size) {
    if (size > hashes.length) {
      hashes = Arrays.copyOf(hashes, Math.min(INLINE, size + 8));
      positions = Arrays.copyOf(positions, hashes.length);
    }
  }

  private int inline() {
    return (int) Math.min(count, INLINE);
  }
}
