package dev.procession.web.bpmn;

import dev.procession.engine.bpmn.Point;
import java.util.List;
import java.util.stream.Stream;

/** The small signs of BPMN, each drawn around the origin at the size that it has in an event. */
enum Glyph {
  MESSAGE("M-9 -6h18v12h-18z", "M-9 -6L0 1L9 -6"),
  TIMER(
      "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0 -20 0z",
      "M2 -7L0 0h5M0 -10v2M0 10v-2M-10 0h2M10 0h-2M5 -8.7l-1 1.8M8.7 -5l-1.8 1M8.7 5l-1.8 -1"
          + "M5 8.7l-1 -1.8M-5 8.7l1 -1.8M-8.7 5l1.8 -1M-8.7 -5l1.8 1M-5 -8.7l1 1.8"),
  ERROR("M-8 8L-3.5 -8L2.5 1L8 -8L3.5 8L-2.5 -.5z", ""),
  ESCALATION("M0 -9L7 8L0 2L-7 8z", ""),
  CANCEL("M-8 -5l3 -3l5 5l5 -5l3 3l-5 5l5 5l-3 3l-5 -5l-5 5l-3 -3l5 -5z", ""),
  COMPENSATE("M-10 0l8 -6v12zM-2 0l8 -6v12z", ""),
  CONDITIONAL("M-7 -8h14v16h-14z", "M-4.5 -5h9M-4.5 -1.7h9M-4.5 1.7h9M-4.5 5h9"),
  LINK("M-8 -3h9v-4l8 7l-8 7v-4h-9z", ""),
  SIGNAL("M0 -10L8.5 5.5h-17z", ""),
  TERMINATE("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0 -20 0z", ""),
  MULTIPLE("M0 -9.5L9 -3L5.6 7.7H-5.6L-9 -3z", ""),
  PARALLEL_MULTIPLE("M-2.5 -9h5v6.5h6.5v5h-6.5v6.5h-5v-6.5h-6.5v-5h6.5z", ""),
  USER("M-8 9v-4q0 -4 5 -5h6q5 1 5 5v4zM-4 -4a4 4 0 1 1 8 0a4 4 0 1 1 -8 0z", "M-4 5v4M4 5v4"),
  MANUAL("M-9 -2l5 -5h5v3h8v3h-1v3h-1v3h-1.5v2.5H-7l-2 -2z", "M-3 -4h4M1 -1h7M1 2h6M1 5h4.5"),
  SERVICE(
      "M-1.6 -9h3.2l.5 2.6l1 .4l2.2 -1.5l2.2 2.2l-1.5 2.2l.4 1l2.6 .5v3.2l-2.6 .5l-.4 1l1.5 2.2"
          + "l-2.2 2.2l-2.2 -1.5l-1 .4l-.5 2.6h-3.2l-.5 -2.6l-1 -.4l-2.2 1.5l-2.2 -2.2l1.5 -2.2"
          + "l-.4 -1l-2.6 -.5v-3.2l2.6 -.5l.4 -1l-1.5 -2.2l2.2 -2.2l2.2 1.5l1 -.4z",
      "M-3 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0"),
  SCRIPT("M-4 -8h12c-9 6 4 10 -4 16h-12c8 -6 -5 -10 4 -16z", "M-4 -4h6M-3 0h6M-2.5 4h6"),
  RULE("M-9 -7h18v14h-18z", "M-9 -5.5h18M-9 -3h18M-9 2h18M-4 -3v10"),
  CROSS("", "M-7 -7L7 7M7 -7L-7 7"),
  PLUS("", "M0 -10V10M-10 0H10"),
  STAR("", "M0 -11V11M-11 0H11M-8 -8L8 8M8 -8L-8 8"),
  LOOP("", "M-3.5 5.5A6.5 6.5 0 1 1 2 6.2M-3 1v5h-5"),
  PARALLEL("", "M-4.5 -6v12M0 -6v12M4.5 -6v12"),
  SEQUENTIAL("", "M-6 -4.5h12M-6 0h12M-6 4.5h12"),
  AD_HOC("", "M-7 2q3 -7 7 -2t7 -2"),
  COLLAPSED("M-7.5 -7.5h15v15h-15z", "M0 -4.5v9M-4.5 0h9"),
  ARROWHEAD("M0 0l-10 -4.5v9z", ""),
  OPEN_ARROWHEAD("", "M-8 -4.5L0 0L-8 4.5"),
  DOT("M0 0a3.5 3.5 0 1 0 -7 0a3.5 3.5 0 1 0 7 0z", ""),
  DIAMOND("M0 0l-8 -4.5l-8 4.5l8 4.5z", ""),
  SLASH("", "M-13 5l6 -10");

  private final String outline;
  private final String detail;

  Glyph(String outline, String detail) {
    this.outline = outline;
    this.detail = detail;
  }

  /** Its style is "hollow", "solid", "firm" or "bold". */
  List<Stroke> at(Point centre, double scale, String style) {
    return strokes(centre, " scale(" + Math.round(scale * 100) / 100.0 + ")", style);
  }

  /** At the end of a line that comes from another point. */
  List<Stroke> atEnd(Point from, Point end, double scale, String style) {
    double angle = Math.toDegrees(Math.atan2(end.y() - from.y(), end.x() - from.x()));
    return strokes(end, Stroke.format(" rotate(#) scale(#)", angle, scale), style);
  }

  private List<Stroke> strokes(Point origin, String then, String style) {
    String transform = Stroke.format("translate(# #)", origin.x(), origin.y()) + then;
    return Stream.of(
            new Stroke("glyph " + style, outline, transform),
            new Stroke("detail " + style, detail, transform))
        .filter(stroke -> !stroke.data().isEmpty())
        .toList();
  }
}
