package dev.procession.web.bpmn;

import static java.util.stream.Collectors.joining;

import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Point;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path of SVG, with its classes in bpmn.css. */
public record Stroke(String classes, String data, @Nullable String transform) {
  /** Puts a number, to a tenth, in the place of each #. */
  public static String format(String pattern, double... numbers) {
    StringBuilder text = new StringBuilder();
    int next = 0;
    for (int index = 0; index < pattern.length(); index++) {
      if (pattern.charAt(index) == '#') {
        long tenths = Math.round(numbers[next++] * 10);
        text.append(tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0));
      } else {
        text.append(pattern.charAt(index));
      }
    }
    return text.toString();
  }

  static Stroke of(String classes, String pattern, double... numbers) {
    return new Stroke(classes, format(pattern, numbers), null);
  }

  static Stroke line(String classes, List<Point> points) {
    return new Stroke(
        classes,
        points.stream().map(at -> format("# #", at.x(), at.y())).collect(joining("L", "M", "")),
        null);
  }

  static Stroke rectangle(String classes, Bounds box, double rounding) {
    double r = Math.max(0, Math.min(rounding, Math.min(box.width(), box.height()) / 2));
    String corner = format("a# # 0 0 1 ", r, r);
    return new Stroke(
        classes,
        format("M# #H#" + corner + "# #", box.x() + r, box.y(), box.right() - r, r, r)
            + format("V#" + corner + "# #", box.bottom() - r, -r, r)
            + format("H#" + corner + "# #", box.x() + r, -r, -r)
            + format("V#" + corner + "# #z", box.y() + r, r, -r),
        null);
  }

  static Stroke circle(String classes, Point centre, double radius) {
    return rectangle(classes, Bounds.around(centre, 2 * radius, 2 * radius), radius);
  }
}
