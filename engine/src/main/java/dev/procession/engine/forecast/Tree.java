package dev.procession.engine.forecast;

/**
 * Sorts situations into leaves of alike ones. Its nodes are numbered from the root, which is 0.
 * Immutable.
 *
 * @param features the one that each node asks for, or {@link #LEAF}
 * @param masks the bins that go to a node's first child
 * @param children each node's first child. The second follows it.
 * @param starts where each node's examples begin among the {@code members}
 * @param ends where they end. Those of a node are those of its two children.
 * @param longGaps a gap that some of each node's examples have reached
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Tree(
    Window window,
    int[] features,
    long[] masks,
    int[] children,
    int[] starts,
    int[] ends,
    float[] longGaps,
    int[] members) {
  static final int LEAF = -1;

  /** When the instances of a tree started, in seconds since 1970. */
  record Window(long first, long last) {
    private static final double LEAST_WEIGHT = 1e-6;

    /**
     * How much it counts for an instance: 1 if that started within it, and less the further off.
     * What was so for a month tells little of a year later.
     */
    double weightFor(long started) {
      long distance = Math.max(0, Math.max(started - last, first - started));
      return LEAST_WEIGHT + Math.exp(-distance / (last - first + 1.0));
    }
  }

  /**
   * A situation's leaf or, where too few of that had waited as long, the lowest node above it with
   * some.
   */
  int nodeOf(byte[] bins, double waited) {
    int node = 0;
    while (features[node] != LEAF) {
      int child = children[node] + (int) ((~masks[node] >>> bins[features[node]]) & 1);
      if (longGaps[child] < waited) {
        break;
      }
      node = child;
    }
    return node;
  }

  int bytes() {
    return 28 * features.length + 4 * members.length;
  }
}
