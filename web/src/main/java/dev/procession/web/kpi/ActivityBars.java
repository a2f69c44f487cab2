package dev.procession.web.kpi;

import dev.procession.engine.map.ProcessMap;
import dev.procession.engine.wording.Wording;
import dev.procession.web.map.MapLinks;
import dev.procession.web.page.Bars;
import dev.procession.web.page.Links;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * What a process with no KPIs shows of its activities.
 *
 * @param timeTitle says which time the bars show
 */
public record ActivityBars(Bars counts, String timeTitle, Bars times) {
  private static final int MOST_BARS = 12;

  /**
   * Shows working times if any step has one, and otherwise the wait since the previous activity.
   */
  static ActivityBars of(MapLinks links, ProcessMap map) {

    Map<String, BigDecimal> counts = new LinkedHashMap<>();
    Map<String, BigDecimal> work = new LinkedHashMap<>();
    for (ProcessMap.Node node : map.nodes()) {
      counts.put(node.activity(), BigDecimal.valueOf(node.count()));
      if (node.averageWork() != null) {
        work.put(node.activity(), node.averageWork());
      }
    }
    return new ActivityBars(
        bars(counts, Wording::number, links),
        work.isEmpty() ? "Average time to reach each activity" : "Average working time by activity",
        bars(work.isEmpty() ? waits(map) : work, Wording::duration, links));
  }

  private static Bars bars(
      Map<String, BigDecimal> values, Function<BigDecimal, String> wording, MapLinks links) {
    return Bars.of(
        values.entrySet().stream()
            .sorted(Map.Entry.<String, BigDecimal>comparingByValue().reversed())
            .toList(),
        MOST_BARS,
        each -> {
          MapLinks.Target target = links.activity(each.getKey());
          return new Bars.Item(
              each.getKey(),
              each.getValue(),
              wording.apply(each.getValue()),
              "",
              target.instances(),
              target.narrowed());
        },
        links.bar().links().to(Links.map(links.bar().process())));
  }

  private static Map<String, BigDecimal> waits(ProcessMap map) {
    Map<String, BigDecimal> waits = new LinkedHashMap<>();
    Map<String, Long> arrivals = new HashMap<>();
    for (ProcessMap.Edge edge : map.edges()) {
      waits.merge(edge.to(), edge.totalWait(), BigDecimal::add);
      arrivals.merge(edge.to(), edge.count(), Long::sum);
    }
    waits.replaceAll(
        (activity, total) ->
            total.divide(
                BigDecimal.valueOf(arrivals.getOrDefault(activity, 1L)), MathContext.DECIMAL64));
    return waits;
  }
}
