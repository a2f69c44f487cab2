package dev.procession.engine.forecast;

import static java.util.Comparator.comparing;

import com.carrotsearch.hppc.FloatArrayList;
import dev.procession.engine.fact.Predictor;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Sees the predictors of earlier instances, and chooses the features among them. For one thread.
 */
final class PredictorSurvey {
  private static final int MOST_PREDICTORS = 1000;
  private static final int MOST_FEATURES = 100;
  private static final int MOST_TEXTS = 500;
  private static final int LONGEST_TEXT = 200;
  private static final int MOST_NUMBERS = 2000;

  /** What fewer instances have tells nothing, and might be one person's name. */
  private static final int FEWEST_INSTANCES = 5;

  /** A field this much rarer among running instances is filled in only at the end. */
  private static final int HINDSIGHT = 20;

  /** In a shorter history, the day of the year only tells how long ago something was. */
  private static final Duration TWO_YEARS = Duration.ofDays(730);

  private final Map<Integer, Seen> byKey = new LinkedHashMap<>();
  private final LongSummaryStatistics starts = new LongSummaryStatistics();
  private long seen;
  private int instance;
  private int completed;
  private int running;
  private boolean isFirstEvent;
  private boolean isCompleted;

  /** Counts instances, however often each comes. */
  private final class Instances {
    int count;
    private int last;

    void add() {
      count += last == instance ? 0 : 1;
      last = instance;
    }
  }

  private final class Seen {
    final Predictor predictor;
    final Instances all = new Instances();
    final Instances whileRunning = new Instances();
    final Map<String, Instances> texts = new LinkedHashMap<>();
    final FloatArrayList numbers = new FloatArrayList();
    final SplittableRandom random = new SplittableRandom(1);
    int completedHadItAtOnce;
    int values;

    Seen(Predictor predictor) {
      this.predictor = predictor;
    }

    void add(Object value) {
      all.add();
      if (!isCompleted) {
        whileRunning.add();
      } else if (isFirstEvent) {
        completedHadItAtOnce++;
      }
      if (value instanceof Number number) {
        int place = random.nextInt(++values);
        if (numbers.size() < MOST_NUMBERS) {
          numbers.add(number.floatValue());
        } else if (place < MOST_NUMBERS) {
          numbers.set(place, number.floatValue());
        }
      } else if (value instanceof String text
          && text.length() <= LONGEST_TEXT
          && (texts.size() < MOST_TEXTS || texts.containsKey(text))) {
        texts.computeIfAbsent(text, unused -> new Instances()).add();
      }
    }

    /** An export may have put a case's last values on its first row. */
    boolean isHindsight() {
      double expected = (double) running * completedHadItAtOnce / Math.max(1, completed);
      return expected >= HINDSIGHT && whileRunning.count * HINDSIGHT < expected;
    }

    Feature feature() {
      return numbers.isEmpty()
          ? Feature.ofTexts(
              predictor,
              texts.entrySet().stream()
                  .filter(each -> each.getValue().count >= FEWEST_INSTANCES)
                  .sorted(comparing(each -> -each.getValue().count))
                  .limit(Feature.BINS - 1)
                  .map(Map.Entry::getKey)
                  .toList())
          : Feature.ofNumbers(predictor, numbers.toArray());
    }
  }

  /** How many predictors it has been shown. */
  long seen() {
    return seen;
  }

  void nextInstance(Instant started, boolean hasEnded) {
    starts.accept(started.getEpochSecond());
    instance++;
    isFirstEvent = true;
    isCompleted = hasEnded;
    completed += hasEnded ? 1 : 0;
    running += hasEnded ? 0 : 1;
  }

  /** Takes the predictors after the instance's next event. */
  void add(Map<Predictor, Object> predictors) {
    predictors.forEach(
        (predictor, value) -> {
          int key = predictor.key(value instanceof String);
          if (byKey.size() < MOST_PREDICTORS || byKey.containsKey(key)) {
            byKey.computeIfAbsent(key, unused -> new Seen(predictor)).add(value);
          }
        });
    isFirstEvent = false;
    seen += predictors.size();
  }

  /** Of too many, it takes the course of events first, and then those that most instances have. */
  Features features() {
    Seen step = byKey.getOrDefault(Predictor.STEP.key(true), new Seen(Predictor.STEP));
    boolean hasSeasons =
        starts.getCount() > 0 && starts.getMax() - starts.getMin() > TWO_YEARS.toSeconds();
    Stream<Feature> others =
        byKey.values().stream()
            .filter(
                each ->
                    !each.equals(step) && each.all.count >= FEWEST_INSTANCES && !each.isHindsight())
            .sorted(
                comparing((Seen each) -> each.predictor.kind() != Predictor.Kind.COURSE)
                    .thenComparing(each -> -each.all.count)
                    .thenComparing(each -> each.predictor.name()))
            .filter(each -> hasSeasons || each.predictor.kind() != Predictor.Kind.SEASON)
            .map(Seen::feature)
            .filter(feature -> !feature.isText() || !feature.texts().isEmpty());
    return new Features(
        Stream.concat(Stream.of(step.feature()), others).limit(MOST_FEATURES).toList());
  }
}
