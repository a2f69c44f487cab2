package dev.procession.web.bpmn;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.Repetition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The notation of activities, events and gateways. */
final class NodeStrokes {
  private NodeStrokes() {}

  static List<Stroke> of(FlowNode node, Plane.Shape shape, boolean expanded) {
    return switch (node.kind().family()) {
      case EVENT -> event(node, shape.bounds());
      case GATEWAY -> gateway(node, shape);
      case TASK, SUB_PROCESS -> activity(node, shape.bounds(), expanded);
    };
  }

  /** The name in an activity, clear of its icon, its markers and its boundary events. */
  static Lettering name(FlowNode node, Bounds box, boolean expanded, List<Bounds> events) {
    if (expanded) {
      Bounds room = new Bounds(0, 0, box.width() - 20, 30);
      return Lettering.fitted(node.name().replace('\n', ' '), room, 12)
          .from(box.at(0, 0).plus(10, 6));
    }
    List<Bounds> taken = new ArrayList<>();
    events.forEach(event -> taken.add(event.grown(-event.width() / 12)));
    if (icon(node) != null) {
      taken.add(new Bounds(box.x(), box.y(), 21, 19));
    }
    if (!markers(node, false).isEmpty()) {
      taken.add(new Bounds(box.x(), box.bottom() - 17, box.width(), 17));
    }
    return clearOf(node.name(), box.grown(-4), taken.stream().limit(5).toList());
  }

  /** Gives up one side of the room for each thing in the way: the side that leaves larger type. */
  private static Lettering clearOf(String name, Bounds room, List<Bounds> taken) {
    Lettering text = Lettering.fitted(name, room, 12);
    Bounds hit =
        taken.stream().filter(each -> each.overlap(text.box()) > 0).findFirst().orElse(null);
    if (hit == null) {
      return text;
    }
    List<Bounds> others = taken.stream().filter(each -> !each.equals(hit)).toList();
    Bounds lower =
        hit.centre().y() < room.centre().y()
            ? Bounds.between(new Point(room.x(), hit.bottom()), room.at(1, 1))
            : Bounds.between(room.at(0, 0), new Point(room.right(), hit.y()));
    Bounds narrower =
        hit.centre().x() < room.centre().x()
            ? Bounds.between(new Point(hit.right(), room.y()), room.at(1, 1))
            : Bounds.between(room.at(0, 0), new Point(hit.x(), room.bottom()));
    return Stream.of(lower, narrower)
        .filter(each -> each.width() >= room.width() / 2 && each.height() >= room.height() / 3)
        .map(each -> clearOf(name, each, others))
        .max(comparing(Lettering::size))
        .orElse(text);
  }

  private static List<Stroke> activity(FlowNode node, Bounds box, boolean expanded) {
    String style = node.kind() == NodeKind.CALL_ACTIVITY ? " thick" : "";
    List<Stroke> strokes = new ArrayList<>();
    strokes.add(Stroke.rectangle(node.triggeredByEvent() ? "body dots" : "body" + style, box, 9));
    if (node.kind() == NodeKind.TRANSACTION) {
      strokes.add(Stroke.rectangle("ring", box.grown(-3), 6));
    }
    Glyph icon = icon(node);
    if (icon != null && !expanded) {
      String fill = node.kind() == NodeKind.SEND_TASK ? "solid" : "hollow";
      strokes.addAll(icon.at(box.at(0, 0).plus(12.5, 11.5), 0.8, fill));
    }
    List<Glyph> markers = markers(node, expanded);
    for (int index = 0; index < markers.size(); index++) {
      Glyph marker = markers.get(index);
      Point centre = box.at(0.5, 1).plus(17 * index - 8.5 * (markers.size() - 1), -10);
      boolean thin = marker == Glyph.COLLAPSED || marker == Glyph.COMPENSATE;
      strokes.addAll(marker.at(centre, 0.8, thin ? "hollow" : "firm"));
    }
    return strokes;
  }

  private static @Nullable Glyph icon(FlowNode node) {
    return switch (requireNonNullElse(node.calledTask(), node.kind())) {
      case USER_TASK -> Glyph.USER;
      case MANUAL_TASK -> Glyph.MANUAL;
      case SERVICE_TASK -> Glyph.SERVICE;
      case SCRIPT_TASK -> Glyph.SCRIPT;
      case BUSINESS_RULE_TASK -> Glyph.RULE;
      case SEND_TASK, RECEIVE_TASK -> Glyph.MESSAGE;
      default ->
          node.content().nodes().stream()
              .filter(each -> node.triggeredByEvent() && each.kind() == NodeKind.START_EVENT)
              .findFirst()
              .map(NodeStrokes::trigger)
              .orElse(null);
    };
  }

  private static List<Glyph> markers(FlowNode node, boolean expanded) {
    List<Glyph> markers = new ArrayList<>();
    if (node.repetition().type() != Repetition.Type.ONCE) {
      markers.add(Glyph.valueOf(node.repetition().type().name()));
    }
    if (node.forCompensation()) {
      markers.add(Glyph.COMPENSATE);
    }
    boolean hasContent =
        node.kind().family() == NodeKind.Family.SUB_PROCESS
            || (node.kind() == NodeKind.CALL_ACTIVITY && node.calledTask() == null);
    if (hasContent && !expanded) {
      markers.add(Glyph.COLLAPSED);
    }
    if (node.kind() == NodeKind.AD_HOC_SUB_PROCESS) {
      markers.add(Glyph.AD_HOC);
    }
    return markers;
  }

  private static List<Stroke> event(FlowNode node, Bounds box) {
    double radius = Math.min(box.width(), box.height()) / 2;
    boolean ends = node.kind() == NodeKind.END_EVENT;
    String style = ends ? " thick" : node.interrupts() ? "" : " dashes";
    List<Stroke> strokes = new ArrayList<>();
    strokes.add(Stroke.circle("body" + style, box.centre(), radius));
    if (!ends && node.kind() != NodeKind.START_EVENT) {
      strokes.add(Stroke.circle("ring" + style, box.centre(), radius - 3));
    }
    Glyph trigger = trigger(node);
    if (trigger != null) {
      boolean throwing = ends || node.kind() == NodeKind.INTERMEDIATE_THROW_EVENT;
      strokes.addAll(trigger.at(box.centre(), radius / 18, throwing ? "solid" : "hollow"));
    }
    return strokes;
  }

  private static @Nullable Glyph trigger(FlowNode event) {
    return switch (event.definitions().size()) {
      case 0 -> null;
      case 1 -> Glyph.valueOf(event.definitions().get(0).type().name());
      default -> event.parallel() ? Glyph.PARALLEL_MULTIPLE : Glyph.MULTIPLE;
    };
  }

  private static List<Stroke> gateway(FlowNode node, Plane.Shape shape) {
    Bounds box = shape.bounds();
    Point centre = box.centre();
    double scale = Math.min(box.width(), box.height()) / 46;
    List<Point> tips = List.of(box.at(0.5, 0), box.at(1, 0.5), box.at(0.5, 1), box.at(0, 0.5));
    List<Stroke> strokes = new ArrayList<>();
    strokes.add(new Stroke("body", Stroke.line("", tips).data() + "z", null));
    switch (node.kind()) {
      case PARALLEL_GATEWAY -> strokes.addAll(Glyph.PLUS.at(centre, scale, "bold"));
      case COMPLEX_GATEWAY -> strokes.addAll(Glyph.STAR.at(centre, scale, "bold"));
      case INCLUSIVE_GATEWAY -> strokes.add(Stroke.circle("detail bold", centre, 10 * scale));
      case EVENT_BASED_GATEWAY -> {
        strokes.add(Stroke.circle("ring", centre, 13 * scale));
        if (!node.instantiates()) {
          strokes.add(Stroke.circle("ring", centre, 10.5 * scale));
        }
        Glyph glyph = node.parallel() ? Glyph.PARALLEL_MULTIPLE : Glyph.MULTIPLE;
        strokes.addAll(glyph.at(centre, 0.75 * scale, "hollow"));
      }
      default -> strokes.addAll(shape.marked() ? Glyph.CROSS.at(centre, scale, "bold") : List.of());
    }
    return strokes;
  }
}
