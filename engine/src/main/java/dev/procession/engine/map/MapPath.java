package dev.procession.engine.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.hash.Hashing;
import dev.procession.engine.map.NumberedCounts.Count;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import dev.procession.engine.tally.Tallies;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One instance's way through the map, in one view. For one thread.
 *
 * <p>An edge leads from X to Y when X finished before Y began, and nothing both began and finished
 * between them. So parallel steps fork and join, and no wait is negative:
 *
 * <pre>
 * |-A-|  |---B---|       |-D-|      A to B, A to C, B to D, C to D
 *           |---C---|
 * </pre>
 */
final class MapPath {
  private static final int MAX_EDGES = 10_000;
  private static final int MAX_FRONTIER = 32;
  private static final int MAX_LISTED = 500;
  private static final int EDGE_BASE = Activities.OTHER + 1;

  private final Activities activities;
  private final NumberedCounts nodes = new NumberedCounts();
  private final NumberedCounts edges = new NumberedCounts();
  private final NumberedCounts starts = new NumberedCounts();

  /** What has finished and has no finished successor, oldest first. Replaced, never changed. */
  private List<EdgeSource> frontier = List.of();

  private long length;
  private long hash;

  /** The first activities. Only appended to, so a tally may read its beginning later. */
  private short[] listed = new short[16];

  /** Null unless someone wants each single run. It is not stored. */
  private @Nullable Trace trace;

  MapPath(Activities activities) {
    this.activities = activities;
  }

  List<EdgeSource> frontier() {
    return frontier;
  }

  long hash() {
    return hash;
  }

  /** Adds a run of an activity that began when the frontier was {@code before}. */
  void add(String name, int activity, List<EdgeSource> before, Instant began, Instant finished) {
    nodes.of(activity).count++;
    if (before.isEmpty()) {
      starts.of(activity).count++;
    }
    for (EdgeSource from : before) {
      Count edge = edge(from.activity(), activity);
      edge.count++;
      edge.time(Seconds.between(from.time(), began));
    }
    if (trace != null) {
      extendTrace(trace, activity, before, began);
    }
    advance(before, new EdgeSource(activity, finished, length));
    extendVariant(name, activity);
  }

  void addWork(int activity, BigDecimal seconds) {
    nodes.of(activity).time(seconds);
    if (trace != null) {
      trace.time(Mark.of(MapKind.ACTIVITY, activities.name(activity)), seconds);
    }
  }

  void beginTrace() {
    trace = new Trace();
  }

  Trace trace() {
    return requireNonNull(trace);
  }

  private void extendTrace(Trace into, int activity, List<EdgeSource> before, Instant began) {
    into.counted().add(Mark.of(MapKind.ACTIVITY, activities.name(activity)));
    if (before.isEmpty()) {
      into.counted().add(Mark.of(MapKind.START, activities.name(activity)));
    }
    for (EdgeSource from : before) {
      int key = edge(from.activity(), activity).key;
      into.time(
          new Mark(
              MapKind.EDGE, activities.name(key / EDGE_BASE), activities.name(key % EDGE_BASE)),
          Seconds.between(from.time(), began));
    }
  }

  void endTrace(BitSet standing) {
    last().stream()
        .forEach(each -> trace().counted().add(Mark.of(MapKind.END, activities.name(each))));
    standing.stream()
        .forEach(each -> trace().counted().add(Mark.of(MapKind.AT, activities.name(each))));
  }

  private Count edge(int from, int to) {
    int key = from * EDGE_BASE + to;
    boolean fits = edges.all().size() < MAX_EDGES || edges.has(key);
    return edges.of(fits ? key : Activities.OTHER * EDGE_BASE + Activities.OTHER);
  }

  private void advance(List<EdgeSource> passed, EdgeSource reached) {
    long lastPassed = passed.isEmpty() ? -1 : passed.get(passed.size() - 1).position();
    List<EdgeSource> next = new ArrayList<>(frontier.size() + 1);
    for (EdgeSource source : frontier) {
      if (source.position() > lastPassed) {
        next.add(source);
      }
    }
    if (next.size() == MAX_FRONTIER) {
      next.remove(0);
    }
    next.add(reached);
    frontier = next;
  }

  private void extendVariant(String name, int activity) {
    // The rotation keeps the hash from being a polynomial, for which regular sequences collide.
    long fingerprint = Hashing.farmHashFingerprint64().hashBytes(name.getBytes(UTF_8)).asLong();
    hash = Long.rotateLeft((hash + fingerprint) * 0x9E3779B97F4A7C15L, 29);
    if (length < MAX_LISTED) {
      if (length == listed.length) {
        listed = Arrays.copyOf(listed, listed.length * 2);
      }
      listed[(int) length] = (short) activity;
    }
    length++;
  }

  /** The activities of the frontier. */
  BitSet last() {
    BitSet last = new BitSet();
    for (EdgeSource source : frontier) {
      last.set(source.activity());
    }
    return last;
  }

  /**
   * Adds this path, and the activities where the instance stands, to tallies of the given kinds.
   */
  void tally(Tallies into, int sign, Function<MapKind, String> kind, BitSet standing) {
    for (Count node : nodes.all()) {
      add(into, sign, key(kind.apply(MapKind.ACTIVITY), node.key), node);
    }
    for (Count start : starts.all()) {
      add(into, sign, key(kind.apply(MapKind.START), start.key), start);
    }
    for (Count edge : edges.all()) {
      String from = activities.name(edge.key / EDGE_BASE);
      String to = activities.name(edge.key % EDGE_BASE);
      add(into, sign, new Tallies.Key(kind.apply(MapKind.EDGE), from, to), edge);
    }
    addEach(into, sign, kind.apply(MapKind.END), last());
    addEach(into, sign, kind.apply(MapKind.AT), standing);
    List<String> names = activities.snapshot();
    short[] listedNow = listed;
    long lengthNow = length;
    into.add(
        new Tallies.Key(kind.apply(MapKind.VARIANT), MapShare.variantName(hash), ""),
        sign,
        () -> listing(names, listedNow, lengthNow));
  }

  private Tallies.Key key(String kind, int activity) {
    return new Tallies.Key(kind, activities.name(activity), "");
  }

  private void addEach(Tallies into, int sign, String kind, BitSet members) {
    for (int each = members.nextSetBit(0); each >= 0; each = members.nextSetBit(each + 1)) {
      into.add(key(kind, each), sign);
    }
  }

  private static void add(Tallies into, int sign, Tallies.Key key, Count count) {
    if (count.timed == 0) {
      into.add(key, sign * count.count);
    } else {
      BigDecimal seconds = sign < 0 ? count.seconds.negate() : count.seconds;
      into.add(key, sign * count.count, sign * count.timed, seconds);
    }
  }

  private static String listing(List<String> names, short[] listed, long length) {
    ArrayNode listing = JsonNodeFactory.instance.arrayNode();
    for (int index = 0; index < Math.min(length, MAX_LISTED); index++) {
      listing.add(listed[index] < names.size() ? names.get(listed[index]) : ProcessMap.OTHER);
    }
    if (length > MAX_LISTED) {
      listing.add("(" + (length - MAX_LISTED) + " more)");
    }
    return listing.toString();
  }

  MapPath copy() {
    StateWriter out = new StateWriter();
    write(out);
    MapPath copy = new MapPath(activities).read(new StateReader(out.toBytes()));
    copy.trace = trace == null ? null : trace.copy();
    return copy;
  }

  void write(StateWriter out) {
    nodes.write(out);
    edges.write(out);
    starts.write(out);
    EdgeSource.write(out, frontier);
    out.bits(hash);
    out.number(length);
    for (int index = 0; index < Math.min(length, MAX_LISTED); index++) {
      out.number(listed[index]);
    }
  }

  MapPath read(StateReader in) {
    nodes.read(in);
    edges.read(in);
    starts.read(in);
    frontier = EdgeSource.read(in);
    hash = in.bits();
    length = in.number();
    int count = (int) Math.min(length, MAX_LISTED);
    if (count > listed.length) {
      listed = new short[count];
    }
    for (int index = 0; index < count; index++) {
      listed[index] = (short) in.count();
    }
    return this;
  }
}
