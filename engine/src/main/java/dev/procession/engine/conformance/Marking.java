package dev.procession.engine.conformance;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How many tokens lie on each place of a {@link Net}. Immutable. */
final class Marking implements Comparable<Marking> {
  static final Marking EMPTY = new Marking(new int[0]);
  private static final int COUNT_BITS = 15;
  private static final int MOST_TOKENS = (1 << COUNT_BITS) - 1;

  /** Only the places that have tokens, ascending, each with its count in the low bits. */
  private final int[] entries;

  private final int hash;

  private Marking(int[] entries) {
    this.entries = entries;
    hash = Arrays.hashCode(entries);
  }

  /** How many places have tokens. */
  int size() {
    return entries.length;
  }

  int place(int index) {
    return entries[index] >>> COUNT_BITS;
  }

  int count(int index) {
    return entries[index] & MOST_TOKENS;
  }

  int tokensOn(int place) {
    int index = firstFrom(place);
    return index < size() && place(index) == place ? count(index) : 0;
  }

  /** The index of the first entry that is not before a place. */
  int firstFrom(int place) {
    return -Arrays.binarySearch(entries, place << COUNT_BITS) - 1;
  }

  Marking with(int place, int tokens) {
    if (tokens > MOST_TOKENS) {
      throw new SearchBoundException();
    }
    return tokens == 0
        ? without(place, place + 1)
        : replace(firstFrom(place), firstFrom(place + 1), place << COUNT_BITS | tokens);
  }

  /** With no tokens from one place up to, and not on, another. */
  Marking without(int from, int to) {
    return replace(firstFrom(from), firstFrom(to));
  }

  private Marking replace(int from, int to, int... middle) {
    int[] next = Arrays.copyOf(entries, size() - (to - from) + middle.length);
    System.arraycopy(middle, 0, next, from, middle.length);
    System.arraycopy(entries, to, next, from + middle.length, size() - to);
    return new Marking(next);
  }

  void write(StateWriter out) {
    out.number(size());
    for (int index = 0; index < size(); index++) {
      out.number(place(index));
      out.number(count(index));
    }
  }

  static Marking read(StateReader in) {
    int[] entries = new int[in.size()];
    Arrays.setAll(entries, index -> in.count() << COUNT_BITS | in.count());
    return new Marking(entries);
  }

  @Override
  public int compareTo(Marking other) {
    return Arrays.compare(entries, other.entries);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Marking marking && Arrays.equals(entries, marking.entries);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
