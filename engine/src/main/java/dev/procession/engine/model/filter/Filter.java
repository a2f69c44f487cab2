package dev.procession.engine.model.filter;

import com.google.common.collect.ImmutableListMultimap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which instances of a process are meant. All of its parts must hold. */
public record Filter(List<Part> parts) {
  public static final Filter NONE = new Filter(List.of());

  /** The parameters that it is read from, besides those of the {@link Periods period}. */
  public static final List<String> PARAMETERS =
      List.of(
          "search",
          "status",
          "where",
          "in",
          "has",
          "lacks",
          "earlier",
          "later",
          "resource",
          "variant",
          "activity",
          "next",
          "first",
          "last",
          "standing",
          "element",
          "flow",
          "standingAt",
          "skipped",
          "extra",
          "definition",
          "view",
          "kpi",
          "group",
          "behind");

  public static final List<String> STATUSES = List.of("running", "completed", "parked");

  /**
   * One part.
   *
   * @param words such as "Region is North"
   * @param parameters those that it was read from, so that a page can take it away
   */
  public record Part(
      Criterion criterion, String words, ImmutableListMultimap<String, String> parameters) {
    /** The values and fields that it names. */
    public Set<String> names() {
      if (criterion instanceof Criterion.Meets meets) {
        return Set.of(meets.column().name());
      } else if (criterion instanceof Criterion.Among among) {
        return Set.of(among.column().name());
      }
      return criterion instanceof Criterion.Behind behind ? behind.members().keySet() : Set.of();
    }
  }

  public Filter {
    parts = List.copyOf(parts);
  }

  public boolean isEmpty() {
    return parts.isEmpty();
  }

  public Filter and(Filter other) {
    return new Filter(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  /** With only those of its instances that run. */
  public Filter running() {
    return and(
        new Filter(
            List.of(
                new Part(
                    new Criterion.HasStatus("running"), "Running", ImmutableListMultimap.of()))));
  }

  /** Without the period of the instances' starts. A KPI has its own way to lie in a period. */
  public Filter atAnyTime() {
    return new Filter(
        parts.stream().filter(part -> !(part.criterion() instanceof Criterion.Started)).toList());
  }

  /**
   * The instances that these are compared with: the others of the same period or, where the period
   * is all that it asks, those of other times.
   */
  public Filter rest() {
    List<Part> chosen = atAnyTime().isEmpty() ? parts : atAnyTime().parts;
    Part others =
        new Part(
            new Criterion.NotAll(chosen.stream().map(Part::criterion).toList()),
            "The others",
            ImmutableListMultimap.of());
    return new Filter(
        Stream.concat(parts.stream().filter(part -> !chosen.contains(part)), Stream.of(others))
            .toList());
  }
}
