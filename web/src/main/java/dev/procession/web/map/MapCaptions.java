package dev.procession.web.map;

import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.wording.Wording;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The counts or the times of one map. A shade of time goes by the median, in either mode. */
final class MapCaptions implements Captions {
  private static final int SHADES = 4;

  private final MapExcerpt excerpt;
  private final MapMode mode;
  private final long commonest;
  private final TimeScale work;
  private final TimeScale waits;

  MapCaptions(MapExcerpt excerpt, MapMode mode) {
    this.excerpt = excerpt;
    this.mode = mode;
    commonest = excerpt.nodes().stream().mapToLong(ProcessMap.Node::count).max().orElse(0);
    work = TimeScale.of(excerpt.nodes(), ProcessMap.Node::count, ProcessMap.Node::medianWork);
    waits = TimeScale.of(excerpt.edges(), ProcessMap.Edge::count, ProcessMap.Edge::medianWait);
  }

  @Override
  public Caption of(ProcessMap.Node node) {
    String text = Wording.number(node.count());
    int shade = Drawing.step((double) node.count(), (double) commonest, SHADES);
    if (mode != MapMode.FREQUENCY) {
      text = node.work() == null ? text + "×" : time(node.medianWork(), node.averageWork());
      shade = work.shade(node.count(), node.medianWork(), SHADES);
    }
    String detail =
        Wording.count(node.count(), "time")
            + "."
            + (node.work() == null ? "" : both("Work", node.medianWork(), node.averageWork()));
    return node.equals(excerpt.busiest())
        ? new Caption("▲ " + text, detail, "bottleneck shade" + shade)
        : new Caption(text, detail, "shade" + shade);
  }

  @Override
  public Caption of(MapExcerpt.Path path) {
    ProcessMap.Edge edge = path.edge();
    String count = Wording.number(path.count());
    if (edge == null) {
      boolean counted = mode == MapMode.FREQUENCY && path.from().equals(MapExcerpt.START);
      return new Caption(counted ? count : "", "", "outer");
    }
    String text = mode == MapMode.FREQUENCY ? count : time(edge.medianWait(), edge.averageWait());
    String detail =
        Wording.count(edge.count(), "time")
            + "."
            + both("Wait", edge.medianWait(), edge.averageWait());
    if (path.equals(excerpt.bottleneck())) {
      return new Caption("▲ " + text, detail, "bottleneck");
    }
    return new Caption(
        text,
        detail,
        mode == MapMode.FREQUENCY
            ? "edge"
            : "wait" + waits.shade(edge.count(), edge.medianWait(), SHADES));
  }

  @Override
  public int labelWidth() {
    return 84;
  }

  private String time(@Nullable BigDecimal median, @Nullable BigDecimal average) {
    return Wording.duration(mode == MapMode.AVERAGE ? average : median);
  }

  private static String both(
      String what, @Nullable BigDecimal median, @Nullable BigDecimal average) {
    return "\n%s: median %s, average %s."
        .formatted(what, Wording.duration(median), Wording.duration(average));
  }
}
