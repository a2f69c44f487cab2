package dev.procession.web.instance;

import com.google.common.collect.Lists;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.conformance.DiagramPath;
import dev.procession.engine.conformance.DiagramWalk;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.map.Mark;
import dev.procession.engine.model.Model;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one instance keeps to its diagram.
 *
 * @param conforms null where that is undecided
 * @param deviations null where they could not be counted
 * @param standing the IDs of the elements at which it stands
 */
public record InstanceConformance(
    @Nullable Boolean conforms,
    @Nullable Integer deviations,
    List<Step> items,
    List<String> standing) {
  /** See {@link Deviation}. */
  public record Step(
      String kind, String activity, @Nullable String element, @Nullable Instant time) {}

  static InstanceConformance of(DiagramPath path) {
    return new InstanceConformance(
        path.conforms(),
        path.count(),
        Lists.transform(
            path.deviations(),
            each -> new Step(each.kind().label(), each.activity(), each.element(), each.time())),
        path.trace().counted().stream()
            .filter(mark -> DiagramMark.kindOf(mark) == DiagramMark.STANDING)
            .map(Mark::name)
            .toList());
  }

  /** Follows those of an instance's events that are applied. */
  static DiagramPath path(Model model, InstanceAnswer instance, List<LoggedEvent> timeline) {
    DiagramWalk walk = new DiagramWalk(model.conformance());
    timeline.stream()
        .limit(instance.events())
        .forEach(each -> walk.add(each.asTaken(), each.time(), !each.isLinked()));
    return walk.path(instance.ended() != null);
  }
}
