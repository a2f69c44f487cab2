package dev.procession.web.bpmn;

import dev.procession.engine.bpmn.Association;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.ArrayList;
import java.util.List;

/** The notation of sequence flows, message flows and associations. */
final class FlowStrokes {
  private FlowStrokes() {}

  /** A condition has its diamond only where the flow leaves an activity. */
  static List<Stroke> of(SequenceFlow flow, List<Point> way, boolean leavesActivity) {
    Point before = way.get(way.size() - 2);
    Point end = way.get(way.size() - 1);
    // The line stops within the arrowhead, whose tip a thick one would blunt.
    List<Point> shorter = new ArrayList<>(way.subList(0, way.size() - 1));
    shorter.add(end.towards(before, 7 / Math.max(7, end.distance(before))));
    List<Stroke> strokes = new ArrayList<>();
    strokes.add(Stroke.line("grip", way));
    strokes.add(Stroke.line("line", shorter));
    strokes.addAll(Glyph.ARROWHEAD.atEnd(before, end, 1, "solid head"));
    if (flow.isDefault()) {
      strokes.addAll(Glyph.SLASH.atEnd(way.get(1), way.get(0), 1, "firm"));
    } else if (flow.conditional() && leavesActivity) {
      strokes.addAll(Glyph.DIAMOND.atEnd(way.get(1), way.get(0), 1, "hollow"));
    }
    return strokes;
  }

  static List<Stroke> of(Association.Kind kind, List<Point> way, String message) {
    Point before = way.get(way.size() - 2);
    Point end = way.get(way.size() - 1);
    List<Stroke> strokes = new ArrayList<>();
    if (kind == Association.Kind.MESSAGE_FLOW) {
      strokes.add(Stroke.line("line dashes", way));
      strokes.addAll(Glyph.DOT.atEnd(way.get(1), way.get(0), 1, "hollow"));
      strokes.addAll(Glyph.ARROWHEAD.atEnd(before, end, 1, "hollow"));
      if (!message.isEmpty()) {
        Point middle = way.get(way.size() / 2 - 1).towards(way.get(way.size() / 2), 0.5);
        String style = message.equals("initiating") ? "hollow" : "hollow shaded";
        strokes.addAll(Glyph.MESSAGE.at(middle, 1.1, style));
      }
      return strokes;
    }
    strokes.add(Stroke.line("line dots", way));
    if (kind != Association.Kind.UNDIRECTED) {
      strokes.addAll(Glyph.OPEN_ARROWHEAD.atEnd(before, end, 1, "hollow"));
    }
    if (kind == Association.Kind.BOTH_WAYS) {
      strokes.addAll(Glyph.OPEN_ARROWHEAD.atEnd(way.get(1), way.get(0), 1, "hollow"));
    }
    return strokes;
  }
}
