package dev.procession.engine.forecast;

/**
 * Sorts situations into leaves of alike ones. Its nodes are numbered from the root, which is 0.
 * Immutable.
 *
 * @param features the one that each node asks for, or {@link #LEAF}
 * @param masks the bins that go to a node's first child
 * @param children each node's first child. The second follows it.
 * @param starts where each node's examples begin among the {@code members}. Only leaves have any.
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Tree(
    Window window, int[] features, long[] masks, int[] children, int[] starts, int[] members) {
  static final int LEAF = -1;

  /** When the instances of a tree started, in seconds since 1970. */
  record Window(long first, long last) {
    /** What was so for a month tells little of a year later. */
    private static final double REACH = 1.5;

    private static final double LEAST_WEIGHT = 1e-6;

    /**
     * How much it counts for an instance: 1 if that started within it, and less the further off.
     */
    double weightFor(long started) {
      long distance = Math.max(0, Math.max(started - last, first - started));
      return LEAST_WEIGHT + Math.exp(-distance / (REACH * (last - first + 1)));
    }
  }

  int leafOf(byte[] bins) {
    int node = 0;
    while (features[node] != LEAF) {
      node = children[node] + (int) ((~masks[node] >>> bins[features[node]]) & 1);
    }
    return node;
  }

  int bytes() {
    return 20 * features.length + 4 * members.length;
  }
}
