package dev.procession.web.bpmn;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.Point;
import java.util.ArrayList;
import java.util.List;

/** The edge of a shape, at which lines end. */
record Outline(Bounds box, Form form) {
  /** A boundary event is a circle that its flows leave downwards. */
  enum Form {
    RECTANGLE,
    CIRCLE,
    BOUNDARY,
    DIAMOND
  }

  static Outline of(FlowNode node, Bounds box) {
    return new Outline(
        box,
        switch (node.kind().family()) {
          case EVENT -> node.kind() == NodeKind.BOUNDARY_EVENT ? Form.BOUNDARY : Form.CIRCLE;
          case GATEWAY -> Form.DIAMOND;
          case TASK, SUB_PROCESS -> Form.RECTANGLE;
        });
  }

  /** The usual size of a node that shows no content, at the origin. */
  static Bounds usualSize(FlowNode node) {
    return switch (node.kind().family()) {
      case EVENT -> new Bounds(0, 0, 36, 36);
      case GATEWAY -> new Bounds(0, 0, 44, 44);
      case TASK, SUB_PROCESS ->
          node.name().length() > 45 ? new Bounds(0, 0, 150, 90) : new Bounds(0, 0, 116, 76);
    };
  }

  /** Cuts off the end of a line that lies within, since some tools draw lines to the centre. */
  List<Point> cutEnd(List<Point> line) {
    int last = line.size() - 1;
    while (last >= 0 && contains(line.get(last))) {
      last--;
    }
    if (last < 0 || last == line.size() - 1) {
      return line;
    }
    Point outside = line.get(last);
    Point inside = line.get(last + 1);
    while (outside.distance(inside) > 0.1) {
      Point middle = outside.towards(inside, 0.5);
      if (contains(middle)) {
        inside = middle;
      } else {
        outside = middle;
      }
    }
    List<Point> cut = new ArrayList<>(line.subList(0, last + 1));
    if (last == 0 || inside.distance(line.get(last)) > 2) {
      cut.add(inside);
    }
    return cut;
  }

  private boolean contains(Point point) {
    double across = Math.abs(point.x() - box.centre().x()) / (box.width() / 2);
    double down = Math.abs(point.y() - box.centre().y()) / (box.height() / 2);
    return switch (form) {
      case RECTANGLE -> Math.max(across, down) < 1;
      case CIRCLE, BOUNDARY -> Math.hypot(across, down) < 1;
      case DIAMOND -> across + down < 1;
    };
  }
}
