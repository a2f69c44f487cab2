package dev.procession.engine.kpi;

import dev.procession.engine.field.TimeBasis;
import dev.procession.engine.map.Seconds;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The KPIs of a process whose model file has none. No other KPI can have their names. */
public final class StandardKpis {
  public static final Kpi VOLUME = kpi("@volume", "Instances started", Measure.Function.COUNT, 0);
  public static final Kpi BACKLOG = kpi("@backlog", "Backlog", Measure.Function.OPEN, 0);

  /** Between their first event and their last: the backlog of a log that marks no ends. */
  public static final Kpi IN_PROGRESS =
      kpi("@inProgress", "Instances between first and last event", Measure.Function.OPEN, 0);

  public static final Kpi DURATION =
      kpi("@duration", "Median time from first to last event", Measure.Function.PERCENTILE, 50);

  public static final List<Kpi> ALL = List.of(VOLUME, BACKLOG, IN_PROGRESS, DURATION);

  private static final BigDecimal MINUS_ONE = BigDecimal.ONE.negate();

  private StandardKpis() {}

  /** Whether a name is one of theirs. */
  public static boolean has(String name) {
    return ALL.stream().anyMatch(kpi -> kpi.name().equals(name));
  }

  /**
   * Whether a KPI is shown and judged by its highest value, since after the last event of a log
   * nothing is in progress.
   */
  public static boolean goesByPeak(Kpi kpi) {
    return kpi.definition() instanceof Measure only
        && IN_PROGRESS.definition().equals(only.adHoc() == null ? only : only.adHoc().shares());
  }

  /** Adds an instance's shares of them. */
  public static void addShares(
      List<Share> shares, Instant started, @Nullable Instant ended, Instant latest) {
    shares.add(share(VOLUME, started, BigDecimal.ONE));
    shares.add(share(DURATION, started, Seconds.between(started, latest)));
    shares.add(share(IN_PROGRESS, started, BigDecimal.ONE));
    shares.add(share(IN_PROGRESS, latest, MINUS_ONE));
    shares.add(share(BACKLOG, started, BigDecimal.ONE));
    if (ended != null) {
      shares.add(share(BACKLOG, ended, MINUS_ONE));
    }
  }

  private static Share share(Kpi kpi, Instant at, BigDecimal value) {
    return new Share((Measure) kpi.definition(), at, value, List.of());
  }

  private static Kpi kpi(String name, String title, Measure.Function function, int percentile) {
    Measure measure = new Measure(name, function, percentile, List.of());
    return new Kpi(
        name, title, measure, Period.ALL, null, percentile > 0, TimeBasis.NO_CALENDAR, Goal.NONE);
  }
}
