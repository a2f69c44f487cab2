package dev.procession.web.map;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** An excerpt of a map with its layout and its words, as the template draws it. */
public record Drawing(
    long width,
    long height,
    List<Box> boxes,
    List<Arrow> arrows,
    List<Dot> dots,
    @Nullable Note bottleneck) {
  private static final int SHADES = 4;
  private static final int WIDEST_ARROW = 5;
  private static final int LETTERS_A_LINE = 24;

  /**
   * An activity.
   *
   * @param lines its name, in one line or two
   * @param shade from 0 to 4, by its share of the largest measure
   */
  public record Box(
      ProcessMap.Node node,
      long x,
      long y,
      List<String> lines,
      String text,
      int shade,
      boolean bottleneck) {}

  /**
   * A path.
   *
   * @param kind {@code edge}, {@code bottleneck}, or {@code outer} from the start or to the end
   */
  public record Arrow(
      String curve,
      int width,
      String kind,
      long x,
      long y,
      String text,
      String title,
      String link) {}

  /** The start or the end, by its centre. */
  public record Dot(String name, long x, long y) {}

  /** A sentence, and the instances that it is about. */
  public record Note(String subject, String text, String link) {}

  static Drawing of(MapExcerpt excerpt, boolean byTime, Layouts layouts, MapLinks links) {
    Layouts.Layout layout =
        layouts.of(
            excerpt.nodes().stream().map(ProcessMap.Node::activity).toList(),
            excerpt.paths().stream().map(Drawing::ends).toList());
    return new Drawing(
        layout.width(),
        layout.height(),
        boxes(excerpt, byTime, layout),
        arrows(excerpt, byTime, layout, links),
        List.of(dot("Start", MapExcerpt.START, layout), dot("End", MapExcerpt.END, layout)),
        bottleneck(excerpt, links));
  }

  private static List<Box> boxes(MapExcerpt excerpt, boolean byTime, Layouts.Layout layout) {
    ToDoubleFunction<ProcessMap.Node> measure =
        node ->
            byTime
                ? requireNonNullElse(node.averageWork(), BigDecimal.ZERO).doubleValue()
                : (double) node.count();
    double largest = excerpt.nodes().stream().mapToDouble(measure).max().orElse(0);
    List<Box> boxes = new ArrayList<>();
    for (ProcessMap.Node node : excerpt.nodes()) {
      Layouts.Position position = requireNonNull(layout.nodes().get(node.activity()));
      String work = node.averageWork() == null ? "" : Wording.duration(node.averageWork());
      boxes.add(
          new Box(
              node,
              position.x(),
              position.y(),
              lines(node.activity()),
              byTime ? work : Wording.number(node.count()),
              share(measure.applyAsDouble(node), largest, SHADES),
              node.equals(excerpt.busiest())));
    }
    return boxes;
  }

  private static List<Arrow> arrows(
      MapExcerpt excerpt, boolean byTime, Layouts.Layout layout, MapLinks links) {
    ToDoubleFunction<MapExcerpt.Path> measure =
        path ->
            byTime ? path.totalWait().doubleValue() / (double) path.count() : (double) path.count();
    double largest = excerpt.paths().stream().mapToDouble(measure).max().orElse(0);
    List<Arrow> arrows = new ArrayList<>();
    for (MapExcerpt.Path path : excerpt.paths()) {
      Layouts.Curve curve = requireNonNull(layout.curves().get(ends(path)));
      ProcessMap.Edge edge = path.edge();
      String count = path.to().equals(MapExcerpt.END) ? "" : Wording.number(path.count());
      String wait = edge == null ? "" : Wording.duration(edge.averageWait());
      String inner = path.equals(excerpt.bottleneck()) ? "bottleneck" : "edge";
      arrows.add(
          new Arrow(
              curve.data(),
              edge == null ? 1 : 1 + share(measure.applyAsDouble(path), largest, WIDEST_ARROW - 1),
              edge == null ? "outer" : inner,
              curve.label().x(),
              curve.label().y(),
              byTime ? wait : count,
              title(path),
              links.path(path).instances()));
    }
    return arrows;
  }

  private static String title(MapExcerpt.Path path) {
    ProcessMap.Edge edge = path.edge();
    if (edge == null) {
      return path.to().equals(MapExcerpt.END)
          ? "Last did " + path.from()
          : "Began with " + path.to();
    }
    return "%s → %s: %s, after %s on average"
        .formatted(
            edge.from(),
            edge.to(),
            Wording.count(edge.count(), "time"),
            Wording.duration(edge.averageWait()));
  }

  private static @Nullable Note bottleneck(MapExcerpt excerpt, MapLinks links) {
    ProcessMap.Node node = excerpt.busiest();
    if (node != null) {
      return new Note(
          node.activity(),
          "takes the most time in all: %s on average, %s."
              .formatted(Wording.duration(node.averageWork()), Wording.count(node.count(), "time")),
          links.activity(node.activity()).instances());
    }
    MapExcerpt.Path path = excerpt.bottleneck();
    if (path == null) {
      return null;
    }
    return new Note(
        path.from() + " → " + path.to(),
        "has the most waiting in all: %s on average, %s."
            .formatted(
                Wording.duration(requireNonNull(path.edge()).averageWait()),
                Wording.count(path.count(), "time")),
        links.path(path).instances());
  }

  private static Dot dot(String name, String key, Layouts.Layout layout) {
    Layouts.Position position = requireNonNull(layout.nodes().get(key));
    return new Dot(name, position.x() + Layouts.DOT / 2, position.y() + Layouts.DOT / 2);
  }

  private static Layouts.Ends ends(MapExcerpt.Path path) {
    return new Layouts.Ends(path.from(), path.to());
  }

  private static int share(double value, double largest, int steps) {
    return largest <= 0 ? 0 : (int) Math.round(value / largest * steps);
  }

  /** Breaks a long name at its last space that fits, and cuts what two lines cannot hold. */
  private static List<String> lines(String name) {
    if (name.length() <= LETTERS_A_LINE) {
      return List.of(name);
    }
    int space = name.lastIndexOf(' ', LETTERS_A_LINE);
    int end = space > 0 ? space : LETTERS_A_LINE;
    return List.of(
        name.substring(0, end), Ascii.truncate(name.substring(end).strip(), LETTERS_A_LINE, "…"));
  }
}
