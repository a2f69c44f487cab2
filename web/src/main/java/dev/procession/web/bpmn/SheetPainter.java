package dev.procession.web.bpmn;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.bpmn.Artifact;
import dev.procession.engine.bpmn.Association;
import dev.procession.engine.bpmn.Bounds;
import dev.procession.engine.bpmn.FlowNode;
import dev.procession.engine.bpmn.NodeKind;
import dev.procession.engine.bpmn.Plane;
import dev.procession.engine.bpmn.Point;
import dev.procession.engine.bpmn.SequenceFlow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a scene into a sheet. Shapes and lines come first, then the names that have no place, and
 * last the places of an overlay's badges, so that each keeps clear of those before. For one use.
 */
final class SheetPainter {
  private static final double MARGIN = 24;
  private static final double BADGE_HEIGHT = 16;

  /** A little less than the cost of a line through one row of text. */
  private static final double CROSSING = 60;

  private final Scene scene;
  private final Obstacles obstacles = new Obstacles();
  private final Obstacles flows = new Obstacles();
  private final ListMultimap<String, Bounds> attached = ArrayListMultimap.create();
  private final List<Draft> drafts = new ArrayList<>();
  private final List<Bounds> covered = new ArrayList<>();

  /** From back to front. */
  private enum Layer {
    POOLS,
    EXPANDED,
    LINES,
    SHAPES,
    BOUNDARY
  }

  /** A symbol whose name and badges may still lack their places. */
  private static final class Draft {
    final Layer layer;
    final Sheet.Symbol symbol;
    Lettering name;
    Point figure = new Point(0, 0);
    Point standing = new Point(0, 0);
    boolean hasPlace;
    @Nullable Places forName;
    @Nullable Places forBadges;

    Draft(Layer layer, Sheet.Symbol symbol) {
      this.layer = layer;
      this.symbol = symbol;
      name = symbol.name();
    }

    Sheet.Symbol finished() {
      return new Sheet.Symbol(
          symbol.id(),
          symbol.title(),
          symbol.classes(),
          symbol.colour(),
          symbol.strokes(),
          name,
          figure,
          standing);
    }
  }

  SheetPainter(Scene scene) {
    this.scene = scene;
  }

  Sheet paint(String title, boolean laidOut, List<Association> associations) {
    scene.artifacts().entrySet().stream()
        .sorted(comparing(each -> each.getKey().kind()))
        .forEach(each -> artifact(each.getKey(), each.getValue()));
    Map<String, FlowNode> nodes = new HashMap<>();
    Scene.Placed first =
        Collections.min(
            scene.nodes(),
            comparing((Scene.Placed each) -> !each.isMain())
                .thenComparing(each -> each.node().kind() != NodeKind.START_EVENT)
                .thenComparing(each -> each.shape().bounds().x()));
    scene.nodes().forEach(each -> attached.put(each.node().attachedTo(), each.shape().bounds()));
    for (Scene.Placed placed : scene.nodes()) {
      nodes.put(placed.node().id(), placed.node());
      node(placed, placed.equals(first));
    }
    scene.flows().forEach(flow -> flow(flow, nodes));
    associations.forEach(this::association);
    placeNames();
    placeBadges();
    Bounds frame = covered.stream().reduce(Bounds::union).orElseThrow().grown(MARGIN);
    return new Sheet(
        Lettering.shortened(title),
        laidOut,
        frame,
        drafts.stream().sorted(comparing(draft -> draft.layer)).map(Draft::finished).toList());
  }

  private Draft add(
      Layer layer, String id, String title, String classes, String colour, List<Stroke> strokes) {
    Point none = new Point(0, 0);
    // The title of what has no name is its kind alone.
    String words =
        CharMatcher.whitespace()
            .trimAndCollapseFrom(Lettering.shortened(title), ' ')
            .replaceFirst("^\\((.*)\\)$", "$1");
    Draft draft =
        new Draft(
            layer,
            new Sheet.Symbol(id, words, classes, colour, strokes, Lettering.NONE, none, none));
    drafts.add(draft);
    return draft;
  }

  private void node(Scene.Placed placed, boolean isFirst) {
    FlowNode node = placed.node();
    Bounds box = placed.shape().bounds();
    Outline.Form form = Outline.of(node, box).form();
    Layer layer = form == Outline.Form.BOUNDARY ? Layer.BOUNDARY : Layer.SHAPES;
    Draft draft =
        add(
            placed.expanded() ? Layer.EXPANDED : layer,
            node.id(),
            node.name() + " (" + node.kind().words() + ")",
            "node "
                + (placed.expanded() ? "expanded" : Ascii.toLowerCase(node.kind().family().name()))
                + (isFirst ? " opens-here" : ""),
            placed.shape().colour(),
            NodeStrokes.of(node, placed.shape(), placed.expanded()));
    covered.add(box);
    if (form == Outline.Form.RECTANGLE) {
      draft.name = NodeStrokes.name(node, box, placed.expanded(), attached.get(node.id()));
      draft.forBadges = Places.atCorners(box);
    } else {
      draft.forBadges = Places.around(box.grown(-2));
      name(draft, node.name(), placed.shape().label(), List.of(box), Places.around(box));
    }
    if (placed.expanded()) {
      obstacles.addOutline(box);
    } else if (form == Outline.Form.DIAMOND) {
      obstacles.add(Bounds.around(box.centre(), box.width(), box.height() / 3), Obstacles.SHAPE);
      obstacles.add(Bounds.around(box.centre(), box.width() / 3, box.height()), Obstacles.SHAPE);
    } else {
      obstacles.add(box.grown(form == Outline.Form.RECTANGLE ? -5 : -2), Obstacles.SHAPE);
    }
  }

  private void artifact(Artifact artifact, Plane.Shape shape) {
    Bounds box = shape.bounds();
    Artifact.Kind kind = artifact.kind();
    boolean isBand = kind == Artifact.Kind.POOL || kind == Artifact.Kind.LANE;
    boolean filled = kind == Artifact.Kind.LANE || (isBand && scene.holdsAnything(box));
    double header = isBand ? scene.headerOf(shape) : 0;
    String words = Ascii.toLowerCase(kind.name()).replace('_', ' ');
    Draft draft =
        add(
            isBand || kind == Artifact.Kind.GROUP ? Layer.POOLS : Layer.SHAPES,
            artifact.id(),
            artifact.name() + " (" + words + ")",
            (isBand ? "band " : "aside ") + words.replace(' ', '-'),
            shape.colour(),
            ArtifactStrokes.of(artifact, shape, filled, header));
    covered.add(box);
    if (isBand) {
      draft.name = ArtifactStrokes.heading(artifact, shape, filled, header);
      obstacles.addOutline(box);
    } else if (kind == Artifact.Kind.GROUP) {
      Places top = (width, height) -> List.of(box.at(0.5, 0).plus(0, height / 2 + 5));
      name(draft, artifact.name(), shape.label(), List.of(box), top);
    } else if (kind == Artifact.Kind.ANNOTATION) {
      Lettering text = Lettering.fitted(artifact.name(), box.grown(-2), 11);
      // An annotation is open to the right, so its text may outgrow it.
      text = text.size() >= 9.5 ? text : Lettering.wrapped(artifact.name(), box.width(), 9.5);
      draft.name = text.from(box.at(0, 0.5).plus(5, -text.box().height() / 2));
    } else {
      name(draft, artifact.name(), shape.label(), List.of(box), Places.around(box));
      obstacles.add(box.grown(2), Obstacles.SHAPE);
    }
  }

  private void flow(SequenceFlow flow, Map<String, FlowNode> nodes) {
    FlowNode source = requireNonNull(nodes.get(flow.source()));
    FlowNode target = requireNonNull(nodes.get(flow.target()));
    NodeKind.Family family = source.kind().family();
    boolean leavesActivity = family != NodeKind.Family.GATEWAY && family != NodeKind.Family.EVENT;
    List<Point> way = scene.way(flow);
    Draft draft =
        add(
            Layer.LINES,
            flow.id(),
            flow.name().isEmpty() ? words(source) + " → " + words(target) : flow.name(),
            "flow",
            scene.edge(flow.id()).colour(),
            FlowStrokes.of(flow, way, leavesActivity));
    flows.addLine(way, 1);
    // One line covers 8 pixels of this square.
    draft.forBadges = Places.along(way, point -> flows.cost(Bounds.around(point, 4, 4)) > 12);
    line(draft, flow.name(), way);
  }

  private static String words(FlowNode node) {
    return node.name().isEmpty() ? node.kind().words() : Lettering.shortened(node.name());
  }

  private void association(Association line) {
    List<Point> way = scene.way(line);
    if (!way.isEmpty()) {
      Plane.Edge edge = scene.edge(line.id());
      String kind = line.kind() == Association.Kind.MESSAGE_FLOW ? "message flow" : "association";
      List<Stroke> strokes = FlowStrokes.of(line.kind(), way, edge.message());
      String title = line.name() + " (" + kind + ")";
      line(add(Layer.LINES, line.id(), title, "aside", edge.colour(), strokes), line.name(), way);
    }
  }

  private void line(Draft draft, String name, List<Point> way) {
    List<Bounds> parts =
        IntStream.range(1, way.size())
            .mapToObj(index -> Bounds.between(way.get(index - 1), way.get(index)))
            .toList();
    covered.addAll(parts);
    obstacles.addLine(way, Obstacles.LINE);
    obstacles.add(Bounds.around(way.get(way.size() - 1), 18, 18), Obstacles.LINE);
    Bounds label = scene.edge(draft.symbol.id()).label();
    // Activiti's and Flowable's designers write the line's start where a label was never moved.
    boolean unmoved = label != null && label.at(0, 0).distance(way.get(0)) < 1;
    name(draft, name, unmoved ? null : label, parts, Places.beside(way));
  }

  /** A label far from its element has numbers that are relative to it, or stale. */
  private void name(
      Draft draft, String name, @Nullable Bounds label, List<Bounds> element, Places otherwise) {
    if (name.isEmpty()) {
      return;
    }
    if (label == null
        || label.width() < 4
        || element.stream().noneMatch(part -> part.grown(45).overlap(label.grown(1)) > 0)) {
      draft.name = Lettering.beside(name);
      draft.forName = otherwise;
      return;
    }
    Lettering text = Lettering.wrapped(name, label.width() + 3, 11);
    if (text.box().height() > label.height() + 8) {
      text = Lettering.wrapped(name, label.width() * 1.15 + 3, 10);
    }
    double height = Math.max(label.height(), text.box().height());
    draft.name = text.at(label.at(0.5, 0).plus(0, height / 2));
    Point place = draft.name.box().centre();
    draft.forName =
        (width, high) ->
            Stream.concat(Stream.of(place), otherwise.of(width, high).stream()).toList();
    draft.hasPlace = true;
  }

  /** Whether a name may stay where its author put it. That of a line may lie on the line. */
  private boolean staysPut(Draft draft) {
    Bounds box = draft.name.box();
    double tolerated =
        draft.layer == Layer.LINES ? 100 + 7 * (box.width() + box.height()) : CROSSING;
    return draft.hasPlace && obstacles.cost(box.grown(-1)) <= tolerated;
  }

  private void placeNames() {
    List<Draft> named = drafts.stream().filter(draft -> !draft.name.lines().isEmpty()).toList();
    named.stream()
        .filter(draft -> draft.forName == null)
        .forEach(draft -> obstacles.add(draft.name.covered(), Obstacles.NAME));
    for (Draft draft : named) {
      if (staysPut(draft)) {
        draft.forName = null;
        obstacles.add(draft.name.covered(), Obstacles.NAME);
      }
    }
    for (Draft draft : named) {
      if (draft.forName != null) {
        Lettering usual = placed(draft.name, draft.forName);
        Lettering narrow = placed(draft.name.narrower(), draft.forName);
        boolean helps = obstacles.cost(narrow.box()) + CROSSING < obstacles.cost(usual.box());
        draft.name = helps ? narrow : usual;
        obstacles.add(draft.name.box(), Obstacles.NAME);
      }
      covered.add(draft.name.covered());
    }
  }

  private Lettering placed(Lettering name, Places places) {
    return name.at(obstacles.freest(places, name.box().width(), name.box().height()).centre());
  }

  /** The places do not depend on the figures, so that a live diagram stands still. */
  private void placeBadges() {
    for (Draft draft : drafts) {
      if (draft.forBadges != null && draft.layer == Layer.LINES) {
        draft.figure = badge(draft.forBadges, 38, 6);
      }
    }
    List<Draft> nodes = drafts.stream().filter(draft -> draft.layer != Layer.LINES).toList();
    for (Draft draft : nodes) {
      if (draft.forBadges != null) {
        draft.figure = badge(draft.forBadges, 44, 6);
      }
    }
    for (Draft draft : nodes) {
      if (draft.forBadges != null) {
        draft.standing = badge(draft.forBadges, 48, 3);
      }
    }
  }

  private Point badge(Places places, double width, double cost) {
    Bounds place = obstacles.freest(places, width, BADGE_HEIGHT);
    obstacles.add(place, cost);
    covered.add(place.grown(-BADGE_HEIGHT / 4));
    return place.centre();
  }
}
