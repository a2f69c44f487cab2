package dev.procession.web.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.wording.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An excerpt of a map with its layout and its words, as the template draws it. */
public record Drawing(
    long width, long height, List<Box> boxes, List<Arrow> arrows, List<Dot> dots) {
  public static final int BOX_WIDTH = Layouts.BOX_WIDTH;
  public static final int LINE_HEIGHT = 15;

  private static final int WIDEST_ARROW = 6;

  /**
   * What the tooltip and the menu of an activity or a path have.
   *
   * @param without this page without its instances, where a filter can say that
   */
  public record Subject(
      String title, String detail, MapLinks.Target target, @Nullable String without) {
    public String tooltip() {
      return detail.isEmpty() ? title : title + "\n" + detail;
    }
  }

  /** An activity, with its name in lines. */
  public record Box(
      Subject subject,
      long x,
      long y,
      int height,
      List<String> lines,
      String text,
      String style,
      @Nullable Standing standing) {}

  /** The running instances at an activity. */
  public record Standing(Subject subject, String text, long width) {
    public static Standing of(String place, long instances, MapLinks.Target target) {
      String text = Wording.number(instances) + " now";
      return new Standing(
          new Subject(
              "Now at " + place, Wording.count(instances, "running instance") + ".", target, null),
          text,
          Math.round(BoxLabels.width(text) * 0.85) + 8);
    }
  }

  /**
   * A path, and the centre of its text.
   *
   * @param outer whether it leads from the start or to the end
   */
  public record Arrow(
      Subject subject,
      String curve,
      int width,
      String style,
      boolean outer,
      long x,
      long y,
      String text) {}

  /** The start or the end, by its centre. */
  public record Dot(String name, long x, long y) {}

  static Drawing of(MapExcerpt excerpt, Captions captions, Layouts layouts, MapLinks links) {
    List<String> names = Lists.transform(excerpt.nodes(), ProcessMap.Node::activity);
    Map<String, List<String>> labels = BoxLabels.of(names);
    Layouts.Layout layout =
        layouts.of(
            Maps.transformValues(labels, Drawing::boxHeight),
            excerpt.paths().stream().map(Drawing::ends).toList(),
            captions.labelWidth());
    List<Box> boxes = new ArrayList<>();
    for (ProcessMap.Node node : excerpt.nodes()) {
      String name = node.activity();
      Layouts.Position position = requireNonNull(layout.nodes().get(name));
      List<String> lines = requireNonNull(labels.get(name));
      Captions.Caption caption = captions.of(node);
      boxes.add(
          new Box(
              new Subject(name, caption.detail(), links.activity(name), links.without(name)),
              position.x(),
              position.y(),
              boxHeight(lines),
              lines,
              caption.text(),
              caption.style(),
              node.standing() == 0 || links.lacksEnd()
                  ? null
                  : Standing.of(name, node.standing(), links.standing(name))));
    }
    return new Drawing(
        layout.width(),
        layout.height(),
        boxes,
        arrows(excerpt, captions, layout, links),
        List.of(dot("Start", MapExcerpt.START, layout), dot("End", MapExcerpt.END, layout)));
  }

  /** How many paths between activities it has. */
  public long innerPaths() {
    return arrows.stream().filter(arrow -> !arrow.outer()).count();
  }

  /** From 0 to {@code steps}. By the root, so that one large value does not flatten the others. */
  public static int step(double value, double largest, int steps) {
    return value <= 0 ? 0 : (int) Math.round(Math.sqrt(Math.min(1, value / largest)) * steps);
  }

  private static int boxHeight(List<String> lines) {
    return lines.size() * LINE_HEIGHT + 32;
  }

  private static List<Arrow> arrows(
      MapExcerpt excerpt, Captions captions, Layouts.Layout layout, MapLinks links) {
    long commonest = excerpt.edges().stream().mapToLong(ProcessMap.Edge::count).max().orElse(0);
    List<Arrow> arrows = new ArrayList<>();
    for (MapExcerpt.Path path : excerpt.paths()) {
      Layouts.Curve curve = requireNonNull(layout.curves().get(ends(path)));
      Captions.Caption caption = captions.of(path);
      boolean outer = path.edge() == null;
      arrows.add(
          new Arrow(
              new Subject(path.title(), caption.detail(), links.path(path), null),
              curve.data(),
              outer ? 1 : 1 + step((double) path.count(), (double) commonest, WIDEST_ARROW - 1),
              caption.style(),
              outer,
              curve.label().x(),
              curve.label().y(),
              caption.text()));
    }
    return arrows;
  }

  private static Dot dot(String name, String key, Layouts.Layout layout) {
    Layouts.Position position = requireNonNull(layout.nodes().get(key));
    return new Dot(name, position.x() + Layouts.DOT / 2, position.y() + Layouts.DOT / 2);
  }

  private static Layouts.Ends ends(MapExcerpt.Path path) {
    return new Layouts.Ends(path.from(), path.to());
  }
}
