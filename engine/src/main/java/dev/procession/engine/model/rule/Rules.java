package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.procession.api.Event;
import dev.procession.engine.conformance.Conformance;
import dev.procession.engine.field.Column;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.kpi.Share;
import dev.procession.engine.language.ListenerClass;
import dev.procession.engine.language.syntax.Remark;
import dev.procession.engine.language.value.EventType;
import dev.procession.engine.language.value.EventValue;
import dev.procession.engine.map.Step;
import dev.procession.engine.model.calendar.WorkingCalendar;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.model.firing.TriggerTerms;
import dev.procession.engine.model.yaml.Yaml;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All the rules of a model, in the order in which they act on an event. Immutable. */
public final class Rules {
  /** An instance's values after an event, and the shares of the step that the event finished. */
  public record Outcome(InstanceFrame values, List<Share> stepShares) {}

  final SlotLayout layout;
  final Conformance conformance;
  final ZoneId zone;
  final Triggers triggers;
  final @Nullable ModelMonitors monitors;
  final TimerSlots timers;
  final StopwatchTimers stopwatchTimers;
  final Ending ending;
  private final Map<String, Name> values;
  private final Events events;
  private final List<Link> links;
  private final List<Stopwatch> stopwatches;
  private final List<Rule> eventRules = new ArrayList<>();
  private final List<Rule> derivations;
  private final List<Remark> remarks = new ArrayList<>();
  final Predicate<InstanceFrame> ends;
  private final Kpis kpis;
  private final List<ShareRule> fallibleShares;

  /**
   * Declares every value first, so that an expression may name one that is written below it.
   *
   * @param retargeted the file's KPIs whose goal was set through the API
   */
  public Rules(
      Yaml model,
      ZoneId zone,
      @Nullable WorkingCalendar calendar,
      Set<String> retargeted,
      List<Kpi> standardKpis,
      Conformance conformance) {
    this.conformance = conformance;
    layout = new SlotLayout(conformance);
    List<Metric> metrics = declare(model, "metrics", each -> Metric.declare(each, layout, zone));
    List<Counter> counters = declare(model, "counters", each -> Counter.declare(each, layout));
    stopwatches = declare(model, "stopwatches", each -> Stopwatch.declare(each, layout));
    List<Trigger.Declared> declared =
        declare(model, "triggers", each -> Trigger.declare(each, layout));
    this.zone = zone;
    values = Collections.unmodifiableMap(layout.values());
    if (calendar != null) {
      WorkingTimeFinder finder =
          new WorkingTimeFinder(model, calendar, layout.scope(), metrics, stopwatches);
      layout.setWorking(finder.found);
      remarks.addAll(finder.remarks);
    }
    ModelScope scope = layout.scope();

    events = new Events(model, zone, scope);
    monitors =
        model.get("monitors").isNothing()
            ? null
            : new ModelMonitors(model.get("monitors"), events, zone);
    links = declare(model, "links", each -> new Link(each, events, layout));
    links.forEach(link -> eventRules.add(link::check));
    for (Metric metric : metrics) {
      eventRules.addAll(metric.setters(events));
    }
    for (Counter counter : counters) {
      eventRules.add(counter.compile(events));
    }
    for (Stopwatch stopwatch : stopwatches) {
      eventRules.add(stopwatch.compile(events, calendar));
    }
    List<Metric.Derivation> derived = derivations(metrics, scope, model.get("metrics"));
    derivations = derived.stream().map(Metric.Derivation::rule).toList();
    triggers =
        new Triggers(declared, layout, events, LiveValues.of(stopwatches, derived, calendar), zone);
    remarks.addAll(triggers.remarks);
    ending = new Ending(model, layout, events);
    timers =
        TimerSlots.reserve(
            layout,
            monitors != null || !triggers.withWhen.isEmpty(),
            monitors != null,
            ending.hasTimer() || !triggers.onStopwatches.isEmpty());
    stopwatchTimers = new StopwatchTimers(triggers.onStopwatches, layout);
    ends = events.anyOf(model.get("end"));
    layout.setDurations(Quantities.durations(metrics, events, scope));
    kpis = new Kpis(model.get("kpis"), zone, layout, events, metrics, retargeted, standardKpis);
    fallibleShares = kpis.overInstances.stream().filter(ShareRule::canFail).toList();
  }

  private static <T> List<T> declare(Yaml model, String key, Function<Yaml.Entry, T> declare) {
    return Identifiers.entries(model.get(key), key).stream().map(declare).toList();
  }

  private static List<Metric.Derivation> derivations(
      List<Metric> metrics, ModelScope scope, Yaml definitions) {
    Map<String, Metric.Derivation> rules = new HashMap<>();
    Map<String, Set<String>> uses = new LinkedHashMap<>();
    for (Metric metric : metrics) {
      if (metric.isDerived()) {
        Metric.Derivation derivation = metric.derivation(scope);
        rules.put(metric.name(), derivation);
        uses.put(metric.name(), derivation.uses());
      }
    }
    return Dependencies.order(uses, definitions).stream()
        .map(name -> requireNonNull(rules.get(name)))
        .toList();
  }

  public DrillDown drillDown(Kpi kpi) {
    return kpis.drillDown(kpi);
  }

  public List<TriggerTerms> triggers() {
    return Collections.unmodifiableList(triggers.terms);
  }

  public List<Link> links() {
    return links;
  }

  public Vocabulary vocabulary() {
    return kpis.vocabulary();
  }

  public @Nullable Exploration exploration(String kpi) {
    return kpis.explorations.get(kpi);
  }

  public Placement placement(Measure measure) {
    return kpis.placements.getOrDefault(measure.name(), Placement.STARTED);
  }

  public List<Kpi> kpis() {
    return kpis.all;
  }

  public List<ListenerClass> listenerClasses() {
    return Stream.concat(
            Stream.concat(triggers.withWhen.stream(), triggers.withoutWhen.stream())
                .flatMap(trigger -> Stream.ofNullable(trigger.listenerClass)),
            Stream.ofNullable(monitors)
                .flatMap(all -> all.library.latest().listenerClasses().stream()))
        .toList();
  }

  /** Notes and warnings on the expressions, triggers and monitors. */
  public List<Remark> remarks() {
    return Stream.concat(
            remarks.stream(), monitors == null ? Stream.empty() : monitors.remarks.stream())
        .toList();
  }

  /** The types of the declared events. */
  public List<EventType> eventTypes() {
    return events.declaredByModel().stream().map(each -> each.form().type()).toList();
  }

  /**
   * An event under each of its declared names, as the first of an instance; none if it does not
   * fit.
   */
  public List<EventValue> typed(String instance, Event event, Instant time) {
    InstanceFrame frame = layout.start(instance);
    try {
      events.recognize(frame, event, Events.OWN, time, false);
      return events.declaredByModel().stream()
          .filter(each -> frame.event().names.get(each.number()))
          .map(each -> each.form().read(frame))
          .toList();
    } catch (RuleFailure e) {
      return List.of();
    }
  }

  /** Metrics, counters, stopwatches and triggers as written, then the duration and the span. */
  Map<String, Name> values() {
    return values;
  }

  public boolean declares(String value) {
    return values.containsKey(value);
  }

  public List<Column> columns() {
    return values.keySet().stream().map(layout.scope()::column).toList();
  }

  /** What a condition on steps, or else on instances, can name. */
  public Map<String, Column> filterable(boolean steps) {
    return (steps ? kpis.stepFilters : kpis.instanceFilters).columns;
  }

  public boolean hasStepKpis() {
    return !kpis.overSteps.isEmpty();
  }

  /**
   * Applies an event to a copy of the values.
   *
   * @param time not before the instance's clock
   * @param step the step that the event finishes
   * @throws RuleFailure if a rule fails, or a KPI would fail on the new values
   */
  Outcome apply(
      InstanceFrame before,
      Event event,
      String link,
      Instant time,
      @Nullable Step step,
      RunningTriggers running) {
    InstanceFrame frame = before.copy();
    boolean first = before.started() == null;
    if (first) {
      frame.slots[SlotLayout.STARTED] = time;
    }
    frame.slots[SlotLayout.LATEST] = time;
    frame.events++;
    running.begin(frame, time);
    if (first) {
      running.start();
    }
    events.recognize(frame, event, link, time, first);
    if (ending.reopen(frame)) {
      derive(frame);
      running.start();
    }
    if (conformance.isOn()) {
      frame.conformance = conformance.after(frame.conformance, event, link.equals(Events.OWN));
      frame.ending = event.ends() || ends.test(frame);
    }
    run(eventRules, frame);
    derive(frame);
    if (frame.ended() == null) {
      timers.countEvent(frame);
      running.offerEvent();
    }
    finish(frame, time, frame.ended() == null && (event.ends() || running.ends()), running);
    frame.step = step;
    List<Share> stepShares = step == null ? List.of() : shares(kpis.overSteps, frame);
    frame.step = null;
    frame.modelEvent = null;
    return new Outcome(frame, stepShares);
  }

  /** Fires the timer that is due next, on a copy of the values. */
  Outcome fireTimer(InstanceFrame before, RunningTriggers running) {
    InstanceFrame frame = before.copy();
    Instant due = requireNonNull(nextTimer(frame));
    running.begin(frame, due);
    timers.countTimer(frame, due);
    if (due.equals(timers.deadline(frame))) {
      running.fireTimer();
      finish(frame, due, running.ends(), running);
    } else if (due.equals(stopwatchTimers.next(frame))) {
      running.checkConditions();
      finish(frame, due, false, running);
    } else {
      finish(frame, ending.endBySilence(frame), true, running);
    }
    return new Outcome(frame, List.of());
  }

  /** When a timer of any kind falls due. Of those that do so together, the end is the last. */
  @Nullable Instant nextTimer(InstanceFrame frame) {
    return TimerSlots.earlier(
        timers.deadline(frame), TimerSlots.earlier(stopwatchTimers.next(frame), ending.due(frame)));
  }

  public Set<String> channels() {
    return Stream.concat(triggers.withWhen.stream(), triggers.withoutWhen.stream())
        .flatMap(trigger -> Stream.ofNullable(trigger.sendsTo))
        .collect(toSet());
  }

  public boolean sendsFromMonitors() {
    return monitors != null && monitors.maySend;
  }

  /** Applies what a monitor has routed to the metrics, counters and stopwatches. */
  void applyRouted(InstanceFrame frame, EventValue event, Instant time) {
    events.recognizeRouted(frame, event, time);
    run(eventRules, frame);
    derive(frame);
  }

  void derive(InstanceFrame frame) {
    run(derivations, frame);
  }

  private void finish(InstanceFrame frame, Instant time, boolean ended, RunningTriggers running) {
    if (ended) {
      if (conformance.isOn() && !frame.ending) {
        // Only the end shows that the last steps are missing, and the triggers must see that.
        frame.ending = true;
        derive(frame);
        running.checkConditions();
      }
      running.stop();
      frame.slots[SlotLayout.ENDED] = time;
      // A derived metric may depend on ended, completed or duration.
      derive(frame);
    }
    if (running.touched) {
      timers.setDeadline(frame, running.nextDue());
    }
    stopwatchTimers.set(frame, time);
    for (ShareRule rule : fallibleShares) {
      rule.check(frame);
    }
  }

  private static void run(List<Rule> rules, InstanceFrame frame) {
    for (Rule rule : rules) {
      rule.apply(frame);
    }
  }

  /** The shares of the KPIs over instances. Cannot fail on values that {@link #apply} gave. */
  List<Share> shares(InstanceFrame frame) {
    return frame.started() == null ? List.of() : shares(kpis.overInstances, frame);
  }

  private static List<Share> shares(List<ShareRule> rules, InstanceFrame frame) {
    List<Share> shares = new ArrayList<>(rules.size() + 1);
    for (ShareRule rule : rules) {
      rule.addTo(shares, frame);
    }
    return shares;
  }

  /** When each running stopwatch was started. */
  Map<String, Instant> runningStopwatches(InstanceFrame frame) {
    Map<String, Instant> running = new LinkedHashMap<>();
    for (Stopwatch stopwatch : stopwatches) {
      if (frame.slots[stopwatch.since()] instanceof Instant since) {
        running.put(stopwatch.name(), since);
      }
    }
    return running;
  }
}
