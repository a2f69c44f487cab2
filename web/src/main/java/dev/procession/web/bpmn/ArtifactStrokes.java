package dev.procession.web.bpmn;

import static java.util.Objects.requireNonNullElse;

import dev.procession.engine.bpmn.Artifact;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import java.util.ArrayList;
import java.util.List;

/** The notation of pools, lanes, groups, data and annotations. */
final class ArtifactStrokes {
  /** The breadth of the strip that has the name of a pool or a lane. */
  static final double HEADER = 30;

  private ArtifactStrokes() {}

  /** A pool is {@code filled} unless it is a black box. */
  static List<Stroke> of(Artifact artifact, Plane.Shape shape, boolean filled, double header) {
    Bounds box = shape.bounds();
    List<Stroke> strokes = new ArrayList<>();
    switch (artifact.kind()) {
      case POOL -> {
        strokes.add(Stroke.rectangle("body", box, 0));
        if (filled) {
          strokes.add(Stroke.rectangle("header", header(shape, header), 0));
        }
      }
      case LANE -> strokes.add(Stroke.rectangle("body", box, 0));
      case GROUP -> strokes.add(Stroke.rectangle("ring dash-dots", box, 9));
      case MESSAGE -> strokes.addAll(Glyph.MESSAGE.at(box.centre(), box.width() / 18, "hollow"));
      case ANNOTATION ->
          strokes.add(Stroke.of("ring", "M# #h-12v#h12", box.x() + 12, box.y(), box.height()));
      case DATA_STORE -> strokes.addAll(store(box));
      case DATA_OBJECT, DATA_INPUT, DATA_OUTPUT -> strokes.addAll(page(artifact.kind(), box));
    }
    if (artifact.many()) {
      strokes.addAll(Glyph.PARALLEL.at(box.at(0.5, 1).plus(0, -8), 0.8, "firm"));
    }
    return strokes;
  }

  /** The name of a pool or a lane. */
  static Lettering heading(Artifact artifact, Plane.Shape shape, boolean filled, double header) {
    Bounds room = filled ? header(shape, header) : shape.bounds();
    if (room.width() >= room.height()) {
      return Lettering.fitted(artifact.name(), room.grown(-1), 12);
    }
    Bounds turned = Bounds.around(room.centre(), room.height() - 6, room.width());
    return Lettering.fitted(artifact.name(), turned, 12).upwards();
  }

  static boolean isHorizontal(Plane.Shape shape) {
    return requireNonNullElse(
        shape.horizontal(), shape.bounds().width() * 1.5 >= shape.bounds().height());
  }

  private static Bounds header(Plane.Shape shape, double breadth) {
    Bounds box = shape.bounds();
    return isHorizontal(shape)
        ? new Bounds(box.x(), box.y(), breadth, box.height())
        : new Bounds(box.x(), box.y(), box.width(), breadth);
  }

  private static List<Stroke> page(Artifact.Kind kind, Bounds box) {
    double fold = Math.min(box.width(), box.height()) / 3;
    Point crease = box.at(1, 0).plus(-fold, 0);
    List<Point> edge =
        List.of(crease, crease.plus(fold, fold), box.at(1, 1), box.at(0, 1), box.at(0, 0), crease);
    List<Stroke> strokes = new ArrayList<>();
    strokes.add(Stroke.line("body", edge));
    strokes.add(Stroke.of("ring", "M# #v#h#", crease.x(), crease.y(), fold, fold));
    if (kind != Artifact.Kind.DATA_OBJECT) {
      String style = kind == Artifact.Kind.DATA_OUTPUT ? "solid" : "hollow";
      strokes.addAll(Glyph.LINK.at(box.at(0, 0).plus(9, 9), 0.65, style));
    }
    return strokes;
  }

  private static List<Stroke> store(Bounds box) {
    double rim = box.height() / 8;
    String right = Stroke.format("a# # 0 0 0 # 0", box.width() / 2, rim, box.width());
    String left = Stroke.format("a# # 0 0 0 # 0", box.width() / 2, rim, -box.width());
    List<Stroke> strokes = new ArrayList<>();
    strokes.add(
        Stroke.of(
            "body", "M# #v#" + right + "v#" + left, box.x(), box.y() + rim, 6 * rim, -6 * rim));
    for (int ring = 0; ring < 3; ring++) {
      strokes.add(Stroke.of("ring", "M# #" + right, box.x(), box.y() + rim * (1 + ring * 0.7)));
    }
    return strokes;
  }
}
