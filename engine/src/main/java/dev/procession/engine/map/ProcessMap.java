package dev.procession.engine.map;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A process's map in one view. Everything is listed commonest first, and times are in seconds.
 *
 * @param starts how often an instance began with each activity
 * @param ends how many instances, running ones too, have each activity as their last
 */
public record ProcessMap(
    List<Node> nodes,
    List<Edge> edges,
    Map<String, Long> starts,
    Map<String, Long> ends,
    List<Variant> variants) {

  /** Stands for the activities and edges beyond what one instance can tell apart. */
  public static final String OTHER = "(other)";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Comparator<Row> COMMONEST_FIRST =
      comparing(Row::count).reversed().thenComparing(Row::name).thenComparing(Row::target);

  /** A stored tally. */
  public record Row(
      String kind,
      String name,
      String target,
      long count,
      long timed,
      BigDecimal seconds,
      @Nullable String detail) {
    private Row plus(Row other) {
      return new Row(
          kind,
          name,
          target,
          count + other.count,
          timed + other.timed,
          seconds.add(other.seconds),
          detail == null ? other.detail : detail);
    }

    private BigDecimal average() {
      return seconds.divide(BigDecimal.valueOf(Math.max(1, timed)), MathContext.DECIMAL64);
    }
  }

  /**
   * An activity.
   *
   * @param work the sum of the durations of its steps; null where none has one
   * @param averageWork over the steps that have a duration
   * @param medianWork the same; null too in a map from tallies, which keep no single times
   * @param standing how many running instances are there now
   */
  public record Node(
      String activity,
      long count,
      @Nullable BigDecimal work,
      @Nullable BigDecimal averageWork,
      @Nullable BigDecimal medianWork,
      long standing) {}

  /**
   * One activity directly after another, with the time between.
   *
   * @param medianWait null in a map from tallies
   */
  public record Edge(
      String from,
      String to,
      long count,
      BigDecimal totalWait,
      BigDecimal averageWait,
      @Nullable BigDecimal medianWait) {}

  /**
   * A sequence of activities.
   *
   * @param id its hash, as {@link MapShare#variantName} gives it
   * @param activities the first 500, followed by an entry such as {@code (12 more)} if it is longer
   */
  public record Variant(String id, List<String> activities, long instances) {
    /** Reads a variant from the name, detail and count of its tally. */
    public static Variant of(String name, @Nullable String detail, long instances) {
      try {
        String[] activities = JSON.readValue(detail == null ? "[]" : detail, String[].class);
        return new Variant(name, List.of(activities), instances);
      } catch (JsonProcessingException e) {
        throw new IllegalArgumentException(
            "Expected a JSON array of activities for variant " + name + ", but found " + detail, e);
      }
    }
  }

  /**
   * Builds a view from a process's tallies. Rows of other kinds are ignored. Variants can be as
   * many as instances, so leave their rows out and page through them as {@link MapKind} shows.
   */
  public static ProcessMap of(View view, Collection<Row> rows) {
    return of(view, rows, Map.of());
  }

  /** The same with the median time of each edge and activity. */
  public static ProcessMap of(View view, Collection<Row> rows, Map<Mark, BigDecimal> medians) {
    List<Edge> edges =
        sum(MapKind.EDGE, view, rows).stream()
            .map(
                row ->
                    new Edge(
                        row.name,
                        row.target,
                        row.count,
                        row.seconds,
                        row.average(),
                        medians.get(new Mark(MapKind.EDGE, row.name, row.target))))
            .toList();
    return new ProcessMap(
        nodes(view, rows, edges, medians),
        edges,
        counts(MapKind.START, view, rows),
        counts(MapKind.END, view, rows),
        sum(MapKind.VARIANT, view, rows).stream()
            .map(row -> Variant.of(row.name, row.detail, row.count))
            .toList());
  }

  private static List<Node> nodes(
      View view, Collection<Row> rows, List<Edge> edges, Map<Mark, BigDecimal> medians) {
    Map<String, Long> standing = counts(MapKind.AT, view, rows);
    Map<String, Node> nodes = new LinkedHashMap<>();
    for (Row row : sum(MapKind.ACTIVITY, view, rows)) {
      BigDecimal work = row.timed == 0 ? null : row.seconds;
      BigDecimal average = row.timed == 0 ? null : row.average();
      nodes.put(
          row.name,
          new Node(
              row.name,
              row.count,
              work,
              average,
              medians.get(Mark.of(MapKind.ACTIVITY, row.name)),
              standing.getOrDefault(row.name, 0L)));
    }
    // An activity whose first step is still open has no count yet.
    Set<String> named = new LinkedHashSet<>(standing.keySet());
    edges.forEach(edge -> named.add(edge.to));
    for (String name : named) {
      nodes.putIfAbsent(name, new Node(name, 0, null, null, null, standing.getOrDefault(name, 0L)));
    }
    return List.copyOf(nodes.values());
  }

  private static Map<String, Long> counts(MapKind kind, View view, Collection<Row> rows) {
    Map<String, Long> counts = new LinkedHashMap<>();
    sum(kind, view, rows).forEach(row -> counts.put(row.name, row.count));
    return counts;
  }

  private static List<Row> sum(MapKind kind, View view, Collection<Row> rows) {
    List<String> kinds = kind.in(view);
    Map<List<String>, Row> sums = new HashMap<>();
    for (Row row : rows) {
      if (kinds.contains(row.kind)) {
        sums.merge(List.of(row.name, row.target), row, Row::plus);
      }
    }
    return sums.values().stream().filter(row -> row.count > 0).sorted(COMMONEST_FIRST).toList();
  }
}
