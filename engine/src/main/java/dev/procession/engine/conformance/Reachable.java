package dev.procession.engine.conformance;

import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.Arrays;
import java.util.List;

/**
 * The markings that an instance's steps can have led to. With none, it has deviated.
 *
 * @param known false once a search has met its bound
 */
record Reachable(List<Marking> markings, boolean known) {
  static final Reachable NONE = new Reachable(List.of(), true);
  static final Reachable UNKNOWN = new Reachable(List.of(), false);

  void write(StateWriter out) {
    out.flag(known);
    out.number(markings.size());
    markings.forEach(marking -> marking.write(out));
  }

  static Reachable read(StateReader in) {
    boolean known = in.flag();
    Marking[] markings = new Marking[in.size()];
    Arrays.setAll(markings, index -> Marking.read(in));
    return new Reachable(List.of(markings), known);
  }

  int bytes() {
    return 64 + markings.stream().mapToInt(marking -> 48 + 4 * marking.size()).sum();
  }
}
