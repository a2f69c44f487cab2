package dev.procession.engine.forecast;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.procession.engine.model.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has been learned from a process's history: a {@link Forest} for the end, and one for each
 * trigger's deadline. The same history always gives the same forecaster. Immutable.
 */
public final class Forecaster {
  /** So many earlier instances must have ended, or have met or missed a deadline. */
  public static final int FEWEST_INSTANCES = 20;

  /** An instance with more events is not learned from, and gets no forecast. */
  public static final int LARGEST = 5000;

  /** Learning reads about so many events, however long the history is. */
  static final int MOST_EVENTS = 120_000;

  /** It stops sooner where they have so many predictors, which take 8 bytes each. */
  private static final int MOST_PREDICTORS = 4_000_000;

  /** The forests of all triggers share so many examples. */
  private static final int MOST_OF_DEADLINES = 120_000;

  final Model model;
  final Timekeeper scale;
  final Features features;
  final @Nullable Forest ends;
  final Map<String, Forest> deadlines = new HashMap<>();
  private final int instances;

  /** It empties the history as it goes, so that both need not fit in memory at once. */
  private Forecaster(
      Model model, Timekeeper scale, Features features, List<List<Prefixes.Prefix>> history) {
    this.model = model;
    this.scale = scale;
    this.features = features;
    instances = history.size();
    List<Examples.Row> toEnd = new ArrayList<>();
    ListMultimap<String, Examples.Row> toDeadline = ArrayListMultimap.create();
    for (int instance = 0; instance < instances; instance++) {
      for (Prefixes.Prefix prefix : history.set(instance, List.of())) {
        byte[] bins = features.bins(prefix.situation.predictors());
        long started = prefix.situation.started().getEpochSecond();
        if (prefix.end != null) {
          toEnd.add(new Examples.Row(instance, started, bins, prefix.end));
        }
        for (Map.Entry<String, Outcome> each : prefix.deadlines.entrySet()) {
          toDeadline.put(each.getKey(), new Examples.Row(instance, started, bins, each.getValue()));
        }
      }
    }
    // The root keeps a few very slow instances from deciding every split.
    ends = forest(toEnd, features, Math::sqrt);
    for (String trigger : toDeadline.keySet()) {
      List<Examples.Row> rows = toDeadline.get(trigger);
      int share = MOST_OF_DEADLINES / toDeadline.keySet().size();
      Forest forest =
          forest(rows.subList(0, Math.min(rows.size(), share)), features, length -> length);
      if (forest != null) {
        deadlines.put(trigger, forest);
      }
    }
  }

  private static @Nullable Forest forest(
      List<Examples.Row> rows, Features features, DoubleUnaryOperator target) {
    long settled =
        rows.stream()
            .filter(row -> !row.outcome().open())
            .mapToInt(Examples.Row::instance)
            .distinct()
            .count();
    return settled < FEWEST_INSTANCES ? null : new Forest(rows, features, target);
  }

  /** One that has no history, and so forecasts nothing. */
  public static Forecaster none(Model model) {
    return new Forecaster(model, Timekeeper.CLOCK, new PredictorSurvey().features(), List.of());
  }

  /** Learns from a sample of the history. Running instances count too, as far as they have come. */
  public static Forecaster learn(Past past) {
    Timekeeper scale = Timekeeper.of(past);
    PredictorSurvey survey = new PredictorSurvey();
    List<List<Prefixes.Prefix>> history = new ArrayList<>();
    Sampling.read(
        past,
        MOST_EVENTS,
        () -> survey.seen() < MOST_PREDICTORS,
        (entry, log) -> {
          survey.nextInstance(entry.started(), past.hasEnded(entry));
          history.add(Prefixes.of(past, scale, entry, log, survey::add));
        });
    return new Forecaster(past.model(), scale, survey.features(), history);
  }

  /** How many instances it has learned from. */
  public int instances() {
    return instances;
  }

  /** Whether it had enough history to forecast an end. */
  public boolean knowsEnds() {
    return ends != null;
  }

  /** The same for the risk of any deadline. */
  public boolean knowsRisks() {
    return !deadlines.isEmpty();
  }

  public boolean knowsAnything() {
    return knowsEnds() || knowsRisks();
  }

  /** About how much heap it takes. */
  public int bytes() {
    return Stream.concat(Stream.ofNullable(ends), deadlines.values().stream())
        .mapToInt(Forest::bytes)
        .sum();
  }

  /** Begins some forecasts on this thread. */
  public Forecasting begin() {
    return new Forecasting(this);
  }
}
