package dev.procession.engine.conformance;

import java.util.List;
import java.util.stream.Stream;

/**
 * The sources of tokens that a search has fired since the last step. One step needs each at most
 * once, and without this limit there would be no end of markings.
 */
record UsedSources(List<NetTransition> fired) {
  static final UsedSources NONE = new UsedSources(List.of());

  boolean allow(NetTransition move) {
    return !fired.contains(move);
  }

  UsedSources after(Net net, NetTransition move, Marking before) {
    return net.isSource(move, before)
        ? new UsedSources(Stream.concat(fired.stream(), Stream.of(move)).toList())
        : this;
  }
}
