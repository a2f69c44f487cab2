package dev.procession.engine.fact;

import dev.procession.api.Event;
import dev.procession.engine.conformance.DiagramWalk;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.instance.History;
import dev.procession.engine.instance.Instance;
import dev.procession.engine.instance.StepShares;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.map.MapShare;
import dev.procession.engine.map.View;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.Order;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Goes through an instance's applied events for what its state does not keep: fields, resources,
 * the order of activities, each wait and its way through the diagram. A large instance leaves a
 * checkpoint, so that only the events after that are read the next time. For one use.
 */
public final class Replay {
  /** So many events since the last checkpoint are sealed, and make a new one. */
  private static final int EVENTS_A_STRETCH = 256;

  private final Trail trail = new Trail();
  private final MapShare map;
  private final DiagramWalk walk;
  private final byte @Nullable [] checkpoint;
  private long events;
  private long position = -1;
  private long version;

  /** Begins before the first event. */
  public Replay(Model model) {
    walk = new DiagramWalk(model.conformance());
    map = new MapShare();
    checkpoint = null;
  }

  /** Goes on from a {@link Fact#checkpoint}. */
  public Replay(Model model, byte[] checkpoint) {
    walk = new DiagramWalk(model.conformance());
    this.checkpoint = checkpoint;
    StateReader in = new StateReader(checkpoint);
    map = MapShare.read(in);
    trail.read(in);
    walk.read(in);
    events = in.number();
    position = in.number();
    version = in.number();
  }

  /** It needs the events above this position in the log. */
  public long position() {
    return position;
  }

  /** It needs the step shares that were stored after this version of the instance. */
  public long version() {
    return version;
  }

  /**
   * Makes the instance's fact. Gives nothing if the events do not lead from the checkpoint to the
   * instance's state, as when a duplicate is among them. A replay from the first event always gives
   * one.
   *
   * @param log its events above {@link #position}, of which the last may not be applied yet
   */
  public Optional<Fact> run(
      Instance instance, long stateVersion, History log, List<byte[]> stepShares) {
    Model model = instance.model();
    List<LoggedEvent> timeline = log.timeline(model.order());
    long offset = events;
    List<LoggedEvent> applied = applied(timeline, instance);
    map.beginTraces();
    Set<String> resources = new LinkedHashSet<>();
    applied.forEach(event -> add(event, model, resources));

    boolean seals =
        applied.size() >= EVENTS_A_STRETCH
            && timeline.stream().filter(event -> event.position() <= position).count()
                == applied.size();
    if ((seals || checkpoint != null) && !instance.values().hasMapShare(map)) {
      if (checkpoint != null) {
        return Optional.empty();
      }
      seals = false;
    }

    List<Share> shares = new ArrayList<>();
    stepShares.forEach(
        stored ->
            StepShares.readable(stored, model).ifPresent(steps -> shares.addAll(steps.shares())));
    List<Fact.Stretch> stretches = new ArrayList<>();
    if (seals) {
      stretches.add(stretch(offset, true, resources, shares));
      map.beginTraces();
    }
    map.endTraces(instance.values().ended() == null);
    stretches.add(
        seals
            ? stretch(events, false, Set.of(), List.of())
            : stretch(offset, false, resources, shares));
    return Optional.of(
        new Fact(
            instance,
            trail.fields(model.zone()),
            trail.lastActivity(),
            trail.lastResource(),
            instance.status() == Instance.Status.RUNNING && events > 0
                ? Situation.of(trail, instance.values(), model)
                : null,
            stretches,
            walk.path(instance.values().ended() != null),
            checkpoint != null,
            seals ? toBytes(stateVersion) : checkpoint));
  }

  /**
   * The log may have more events than the instance has applied. A fault or a gap holds back the
   * last in the model's order. Otherwise they are those that came last, of which some may be late.
   */
  private List<LoggedEvent> applied(List<LoggedEvent> timeline, Instance instance) {
    int count = (int) Math.max(0, Math.min(instance.values().events() - events, timeline.size()));
    if (count == timeline.size()
        || instance.fault() != null
        || instance.model().order() == Order.SEQUENCE) {
      return timeline.subList(0, count);
    }
    long firstLeft =
        timeline.stream()
            .mapToLong(LoggedEvent::position)
            .sorted()
            .skip(count)
            .findFirst()
            .orElseThrow();
    return timeline.stream().filter(event -> event.position() < firstLeft).toList();
  }

  private void add(LoggedEvent logged, Model model, Set<String> resources) {
    Event event = logged.asTaken();
    trail.add(logged, model);
    map.add(event, trail.clock());
    walk.add(event, trail.clock(), model.links().of(logged) == null);
    String resource = event.resource();
    if (resource != null && !resource.isEmpty()) {
      resources.add(resource);
    }
    events++;
    position = Math.max(position, logged.position());
  }

  private Fact.Stretch stretch(
      long offset, boolean sealed, Set<String> resources, List<Share> shares) {
    return new Fact.Stretch(
        offset, sealed, map.trace(View.EVENTS), map.trace(View.STEPS), resources, shares);
  }

  private byte[] toBytes(long stateVersion) {
    StateWriter out = new StateWriter();
    map.write(out);
    trail.write(out);
    walk.write(out);
    out.number(events);
    out.number(position);
    out.number(stateVersion);
    return out.toBytes();
  }
}
