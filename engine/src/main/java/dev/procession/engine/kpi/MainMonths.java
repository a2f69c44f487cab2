package dev.procession.engine.kpi;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;

/**
 * The months that hold the bulk of a KPI's values, without the stray ones far before or after.
 *
 * <p>Say there are values in January 1970, from March to June 2026, and in December 9999. Gaps of
 * over two years cut these into three runs. The main months begin as the likeliest run, that of
 * 2026. They would absorb a neighbouring run whose gap was no longer than they are, or that held
 * many values and was not decades away. Here no run qualifies, so a chart shows March to June.
 *
 * @param first the start of its first month
 * @param last the start of its last month
 * @param values how many it holds
 */
record MainMonths(Instant first, Instant last, long values) {
  /** No chart is stretched over an empty time that is longer. */
  static final Duration LONGEST_GAP = Duration.ofDays(20 * 365);

  private static final Duration USUAL_GAP = Duration.ofDays(2 * 365);
  private static final Duration YEAR = Duration.ofDays(365);

  /** Systems write the years 1, 1900 or 1970 for a date that they do not know. */
  private static final Instant AFTER_PLACEHOLDERS = Instant.parse("1971-01-01T00:00:00Z");

  /** Finds them, given how many values each month has. At least one month must have some. */
  static MainMonths of(NavigableMap<Instant, Long> months, Instant now) {
    List<MainMonths> runs = runs(months);
    MainMonths main =
        runs.stream()
            .max(
                Comparator.<MainMonths, Boolean>comparing(run -> run.isPlausible(now))
                    .thenComparing(MainMonths::values)
                    .thenComparing(
                        run -> Duration.between(run.last, now).abs(), Comparator.reverseOrder()))
            .orElseThrow();
    int earlier = runs.indexOf(main) - 1;
    int later = earlier + 2;
    while (true) {
      if (earlier >= 0 && main.absorbs(runs.get(earlier), now)) {
        main = runs.get(earlier--).followedBy(main);
      } else if (later < runs.size() && main.absorbs(runs.get(later), now)) {
        main = main.followedBy(runs.get(later++));
      } else {
        return main;
      }
    }
  }

  private static List<MainMonths> runs(NavigableMap<Instant, Long> months) {
    List<MainMonths> runs = new ArrayList<>();
    months.forEach(
        (start, values) -> {
          MainMonths month = new MainMonths(start, start, values);
          int latest = runs.size() - 1;
          if (latest >= 0 && runs.get(latest).gapTo(month).compareTo(USUAL_GAP) <= 0) {
            runs.set(latest, runs.get(latest).followedBy(month));
          } else {
            runs.add(month);
          }
        });
    return runs;
  }

  /** A placeholder is one date, which zones may spread over two months. */
  private boolean isPlausible(Instant now) {
    return length().toDays() > 31
        || (last.isAfter(AFTER_PLACEHOLDERS) && first.isBefore(now.plus(YEAR)));
  }

  private boolean absorbs(MainMonths run, Instant now) {
    Duration gap = gapTo(run);
    return gap.compareTo(LONGEST_GAP) <= 0
        && run.isPlausible(now)
        && (gap.compareTo(length()) <= 0 || run.values * 10 >= values);
  }

  private MainMonths followedBy(MainMonths later) {
    return new MainMonths(first, later.last, values + later.values);
  }

  private Duration gapTo(MainMonths other) {
    return other.first.isAfter(last)
        ? Duration.between(last, other.first)
        : Duration.between(other.last, first);
  }

  private Duration length() {
    return Duration.between(first, last);
  }
}
