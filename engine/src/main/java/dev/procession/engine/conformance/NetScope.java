package dev.procession.engine.conformance;

/**
 * The places of a process or a sub-process, which are numbered in one stretch.
 *
 * <p>Runs of one scope that are under way together share its places, so the tokens of one cannot be
 * told from the others'. Cancelling one then removes none, and sets the permit on the first place,
 * with which the scope may complete whatever is left in it.
 *
 * @param active has a token for each run, and lies outside the stretch
 * @param shared whether it may have several runs though {@code active} has one token
 */
record NetScope(int active, int from, int to, boolean shared) {
  int loose() {
    return from;
  }

  boolean contains(int place) {
    return place >= from && place < to;
  }
}
