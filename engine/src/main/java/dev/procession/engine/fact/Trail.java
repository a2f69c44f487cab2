package dev.procession.engine.fact;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.procession.api.Event;
import dev.procession.engine.event.LoggedEvent;
import dev.procession.engine.map.Seconds;
import dev.procession.engine.map.StepPhase;
import dev.procession.engine.model.Model;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.model.rule.InstanceValues;
import dev.procession.engine.model.rule.Link;
import dev.procession.engine.state.StateReader;
import dev.procession.engine.state.StateWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an instance's events so far have left behind that its state does not keep. For one thread.
 */
public final class Trail {
  private static final int MOST_COUNTED = 200;
  private static final int REMEMBERED = 3;

  private final LastFields fields = new LastFields();
  private final Map<String, Long> counts = new LinkedHashMap<>();

  /** The latest first. Each is an activity, with its lifecycle unless that finishes a step. */
  private final List<String> recent = new ArrayList<>();

  private Instant clock = Instant.MIN;
  private Instant clockBefore = Instant.MIN;
  private Instant arrived = Instant.MIN;
  private String lastActivity = "";
  private String lastResource = "";

  /** All readers of a process share its facts, so they get only what it declares of another. */
  public void add(LoggedEvent logged, Model model) {
    Event event = logged.asTaken();
    Link link = model.links().of(logged);
    fields.add((link == null ? event : link.declaredPart(event)).data());
    clockBefore = clock;
    clock = Comparators.max(clock, logged.time());
    if (recent.isEmpty() || !lastActivity.equals(event.activityOrType())) {
      arrived = clock;
    }
    lastActivity = event.activityOrType();
    String resource = event.resource();
    if (resource != null && !resource.isEmpty()) {
      lastResource = resource;
    }
    String step =
        StepPhase.of(event).finishes()
            ? lastActivity
            : lastActivity + " (" + event.lifecycle() + ")";
    if (counts.size() < MOST_COUNTED || counts.containsKey(step)) {
      counts.merge(step, 1L, Long::sum);
    }
    recent.add(0, step);
    if (recent.size() > REMEMBERED) {
      recent.remove(REMEMBERED);
    }
  }

  /** The latest time of its events. */
  Instant clock() {
    return clock;
  }

  /** Empty while it has no event. */
  String lastActivity() {
    return lastActivity;
  }

  /** Empty while no event has named one. */
  String lastResource() {
    return lastResource;
  }

  Map<String, FieldValue> fields(ZoneId zone) {
    return fields.values(zone);
  }

  /**
   * What a forecast may go by, each a text or a number. It needs an event.
   *
   * @param values of the same events
   */
  public Map<Predictor, Object> predictors(InstanceValues values, Model model) {
    Map<Predictor, Object> predictors = new LinkedHashMap<>();
    Instant started = requireNonNull(values.started());
    ZonedDateTime local = clock.atZone(model.zone());
    predictors.put(Predictor.STEP, recent.get(0));
    for (int back = 1; back < recent.size(); back++) {
      predictors.put(new Predictor(Predictor.Kind.COURSE, "step" + back), recent.get(back));
    }
    predictors.put(new Predictor(Predictor.Kind.COURSE, "events"), values.events());
    predictors.put(new Predictor(Predictor.Kind.COURSE, "elapsed"), seconds(started, clock));
    predictors.put(new Predictor(Predictor.Kind.COURSE, "stay"), seconds(arrived, clock));
    predictors.put(
        new Predictor(Predictor.Kind.COURSE, "weekday"), local.getDayOfWeek().getValue());
    predictors.put(
        new Predictor(Predictor.Kind.COURSE, "minute"), local.get(ChronoField.MINUTE_OF_DAY));
    predictors.put(new Predictor(Predictor.Kind.SEASON, "latest"), local.getDayOfYear());
    predictors.put(
        new Predictor(Predictor.Kind.SEASON, "started"),
        started.atZone(model.zone()).getDayOfYear());
    if (recent.size() > 1) {
      predictors.put(new Predictor(Predictor.Kind.COURSE, "pause"), seconds(clockBefore, clock));
    }
    if (!lastResource.isEmpty()) {
      predictors.put(
          new Predictor(Predictor.Kind.VALUE, Vocabulary.LAST_RESOURCE.name()), lastResource);
    }
    counts.forEach(
        (step, count) -> predictors.put(new Predictor(Predictor.Kind.COUNT, step), count));
    addValues(predictors, values.values(), model);
    // An export often gives every row a time that came later, such as when the case was closed.
    fields(model.zone())
        .forEach(
            (name, field) -> {
              if (field.time() == null) {
                boolean amount = field.number() != null && field.truth() == null;
                predictors.put(
                    new Predictor(Predictor.Kind.FIELD, name),
                    amount ? field.number() : field.text());
              }
            });
    return predictors;
  }

  /** Timers change a trigger's count after the last event, so those counts are left out. */
  private void addValues(
      Map<Predictor, Object> predictors, Map<String, @Nullable Object> values, Model model) {
    values.remove("span");
    model.triggers().forEach(trigger -> values.remove(trigger.name()));
    values.forEach(
        (name, value) -> {
          if (value instanceof Instant time) {
            predictors.put(new Predictor(Predictor.Kind.UNTIL, name), seconds(clock, time));
          } else if (value != null) {
            predictors.put(
                new Predictor(Predictor.Kind.VALUE, name),
                value instanceof Number ? value : value.toString());
          }
        });
  }

  static double seconds(Instant from, Instant to) {
    return Seconds.between(from, to).doubleValue();
  }

  void write(StateWriter out) {
    fields.write(out);
    out.number(counts.size());
    counts.forEach(
        (step, count) -> {
          out.text(step);
          out.number(count);
        });
    out.number(recent.size());
    recent.forEach(out::text);
    List.of(clock, clockBefore, arrived).forEach(out::time);
    out.text(lastActivity);
    out.text(lastResource);
  }

  void read(StateReader in) {
    fields.read(in);
    for (int left = in.count(); left > 0; left--) {
      counts.put(in.text(), in.number());
    }
    for (int left = in.count(); left > 0; left--) {
      recent.add(in.text());
    }
    clock = in.time();
    clockBefore = in.time();
    arrived = in.time();
    lastActivity = in.text();
    lastResource = in.text();
  }
}
