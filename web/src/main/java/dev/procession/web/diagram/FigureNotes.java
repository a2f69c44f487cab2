package dev.procession.web.diagram;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.ejb.analysis.DiagramFigures;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.SequenceFlow;
import dev.procession.engine.conformance.DiagramMark;
import dev.procession.engine.wording.Wording;
import dev.procession.web.bpmn.Lettering;
import dev.procession.web.bpmn.Overlay;
import dev.procession.web.map.Bottleneck;
import dev.procession.web.map.Drawing;
import dev.procession.web.map.TimeScale;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the figures of many instances into words and shades, for one diagram. For one use. */
final class FigureNotes {
  private static final int SHADES = 5;

  private final ShownDiagram shown;
  private final DiagramFigures figures;
  private final DiagramMode mode;
  private final DiagramLinks links;
  private final boolean lacksEnd;
  private final Map<String, FlowNode> nodes;
  private final @Nullable String bottleneck;
  private final long commonest;
  private final TimeScale times;

  /** By node, the names under which it was extra. */
  private final ListMultimap<String, String> extras = ArrayListMultimap.create();

  FigureNotes(
      ShownDiagram shown,
      DiagramFigures figures,
      DiagramMode mode,
      DiagramLinks links,
      boolean lacksEnd) {
    this.shown = shown;
    this.figures = figures;
    this.mode = mode;
    this.links = links;
    this.lacksEnd = lacksEnd;
    nodes = shown.nodes();
    bottleneck = figures.bottleneck(nodes::containsKey).orElse(null);
    commonest =
        figures.of(DiagramMark.FLOW).values().stream()
            .mapToLong(DiagramFigures.Count::times)
            .max()
            .orElse(1);
    times =
        TimeScale.of(
            nodes.keySet().stream().flatMap(id -> Stream.ofNullable(figures.time(id))).toList(),
            DiagramFigures.Time::runs,
            DiagramFigures.Time::median);
    for (String activity : figures.of(DiagramMark.EXTRA).keySet()) {
      shown.check().nodesOf(activity).forEach(node -> extras.put(node.id(), activity));
    }
  }

  Overlay overlay() {
    Map<String, Overlay.Note> notes = new HashMap<>();
    nodes.values().forEach(node -> notes.put(node.id(), of(node)));
    shown.flows().forEach(flow -> notes.put(flow.id(), of(flow)));
    return new Overlay(notes);
  }

  @Nullable Bottleneck bottleneck() {
    if (bottleneck == null) {
      return null;
    }
    DiagramFigures.Time time = requireNonNull(figures.time(bottleneck));
    return Bottleneck.at(
        Wording.capital(requireNonNull(nodes.get(bottleneck)).words()),
        figures.count(DiagramMark.ELEMENT, bottleneck).times(),
        time.median(),
        time.avg(),
        links.with("element", bottleneck));
  }

  private Overlay.Note of(FlowNode node) {
    DiagramFigures.Count all = figures.count(DiagramMark.ELEMENT, node.id());
    long count = all.times();
    DiagramFigures.Time time = figures.time(node.id());
    long skipped = node.isTask() ? figures.count(DiagramMark.SKIPPED, node.label()).instances() : 0;
    String extraAs =
        extras.get(node.id()).stream()
            .max(Comparator.comparingLong(this::extraInstances))
            .orElse("");
    long extra = extraInstances(extraAs);
    String detail = detail(node, all, time) + deviations(skipped, extra);
    if (mode == DiagramMode.DEVIATIONS) {
      return deviating(node, detail, skipped, extraAs);
    }
    String text = count == 0 ? "" : Wording.number(count);
    String style =
        count == 0 ? "unused" : "count-" + Drawing.step((double) count, (double) commonest, SHADES);
    if (mode == DiagramMode.TIME && count > 0) {
      text = time == null ? "" : Wording.duration(time.median());
      style = time == null ? "" : "heat-" + times.shade(time.runs(), time.median(), SHADES);
    }
    if (node.id().equals(bottleneck)) {
      text = "▲ " + text;
      style += " bottleneck";
    }
    Drawing.Standing standing = standing(node);
    return new Overlay.Note(
        subject(node, detail, "element", node.id()),
        standing != null && count == 0 ? "" : style,
        text,
        0,
        standing);
  }

  /** A node that was both skipped and extra has a second badge, so that each count has its link. */
  private Overlay.Note deviating(FlowNode node, String detail, long skipped, String extraAs) {
    long extra = extraInstances(extraAs);
    Drawing.Subject asExtra = subject(node, detail, "extra", extraAs);
    String extraText = Wording.number(extra) + " extra";
    if (skipped > 0) {
      return new Overlay.Note(
          subject(node, detail, "skipped", node.label()),
          "skipped",
          Wording.number(skipped) + " skipped",
          0,
          extra == 0
              ? null
              : new Drawing.Standing(asExtra, extraText, Lettering.badgeWidth(extraText)));
    }
    return extra > 0
        ? new Overlay.Note(asExtra, "extra", extraText, 0, null)
        : new Overlay.Note(subject(node, detail, "element", node.id()), "", "", 0, null);
  }

  private Drawing.Subject subject(FlowNode node, String detail, String parameter, String value) {
    return new Drawing.Subject(
        Wording.capital(node.words()), detail, links.with(parameter, value), null);
  }

  private long extraInstances(String activity) {
    return figures.count(DiagramMark.EXTRA, activity).instances();
  }

  private String detail(
      FlowNode node, DiagramFigures.Count all, DiagramFigures.@Nullable Time time) {
    long cancelled = figures.count(DiagramMark.CANCELLED, node.id()).times();
    long armed = figures.count(DiagramMark.ARMED, node.id()).times();
    String counted =
        times(all)
            + (cancelled == 0 ? "" : " " + Wording.number(cancelled) + " cancelled.")
            + (armed == 0 ? "" : " Armed in vain " + Wording.count(armed, "time") + ".");
    return time == null
        ? counted
        : "%s\nTime: median %s, average %s."
            .formatted(counted, Wording.duration(time.median()), Wording.duration(time.avg()));
  }

  private static String times(DiagramFigures.Count count) {
    return count.times() == 0
        ? "Never so far."
        : "%s, in %s."
            .formatted(
                Wording.count(count.times(), "time"), Wording.count(count.instances(), "instance"));
  }

  private static String deviations(long skipped, long extra) {
    return (skipped == 0 ? "" : "\nSkipped in " + Wording.count(skipped, "instance") + ".")
        + (extra == 0 ? "" : "\nExtra in " + Wording.count(extra, "instance") + ".");
  }

  private Drawing.@Nullable Standing standing(FlowNode node) {
    long instances = figures.count(DiagramMark.STANDING, node.id()).instances();
    return instances == 0 || lacksEnd
        ? null
        : Drawing.Standing.of(node.words(), instances, links.with("standingAt", node.id()));
  }

  private Overlay.Note of(SequenceFlow flow) {
    DiagramFigures.Count count = figures.count(DiagramMark.FLOW, flow.id());
    return new Overlay.Note(
        new Drawing.Subject(shown.title(flow), times(count), links.with("flow", flow.id()), null),
        count.times() == 0 ? "unused" : "",
        mode == DiagramMode.FREQUENCY && count.times() > 0 ? Wording.number(count.times()) : "",
        mode == DiagramMode.DEVIATIONS
            ? 0
            : Drawing.step((double) count.times(), (double) commonest, SHADES),
        null);
  }
}
