package dev.procession.engine.model.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.procession.engine.field.Mismatch;
import dev.procession.engine.field.TimeBasis;
import dev.procession.engine.field.ValueType;
import dev.procession.engine.kpi.Kpi;
import dev.procession.engine.kpi.Measure;
import dev.procession.engine.kpi.Period;
import dev.procession.engine.kpi.Placement;
import dev.procession.engine.language.DurationKind;
import dev.procession.engine.language.DurationKinds;
import dev.procession.engine.language.syntax.Expr;
import dev.procession.engine.language.syntax.Syntax;
import dev.procession.engine.map.Step;
import dev.procession.engine.model.filter.Criterion;
import dev.procession.engine.model.filter.Exploration;
import dev.procession.engine.model.filter.Vocabulary;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.wording.DurationUnit;
import dev.procession.engine.wording.Scale;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model's {@code kpis}, and the rules that give instances and steps their shares of them. */
final class Kpis {
  private static final List<String> FUNCTIONS =
      List.of("count", "sum", "avg", "min", "max", "stddev", "median", "is", "explore");
  private static final List<String> OPTIONS =
      List.of(
          "title", "over", "filter", "where", "by", "at", "period", "unit", "target", "better",
          "ranges", "alert", "hidden");
  private static final Pattern PERCENTILE = Pattern.compile("p[1-9]\\d?");
  private static final String A_FUNCTION =
      "count, sum, avg, min, max, stddev, median, p1 to p99 or is";

  /** Reading a derived KPI reads all that it is built on, as often as they occur. */
  private static final int MAX_OPERANDS = 200;

  private static final Name COMPLETION = Name.of(ValueType.TIME, frame -> frame.event().time);
  private static final Map<String, Name> STEP =
      Map.of(
          "activity", Name.of(ValueType.STRING, frame -> step(frame).activity()),
          "resource", Name.of(ValueType.STRING, frame -> step(frame).resource()),
          "duration", Name.ofSeconds(frame -> step(frame).duration()));

  private enum Over {
    INSTANCES,
    STEPS
  }

  private enum Counted {
    INSTANCES,
    OPEN,
    STEPS
  }

  final List<ShareRule> overInstances = new ArrayList<>();
  final List<ShareRule> overSteps = new ArrayList<>();
  final Map<String, Placement> placements = new HashMap<>();
  final Map<String, Exploration> explorations = new HashMap<>();
  final List<Kpi> all;
  final Filters instanceFilters;
  final Filters stepFilters;

  private final ZoneId zone;
  private final ModelScope instanceScope;
  private final ModelScope stepScope;
  private final Map<String, Kpi> byName = new LinkedHashMap<>();
  private final Map<String, Quantity> quantityByName = new HashMap<>();
  private final Map<String, DurationKind> kindByName = new HashMap<>();
  private final Map<String, DrillDown> drillDowns = new HashMap<>();
  private final Map<String, Long> sizes = new HashMap<>();
  private final List<Kpi> standard;

  /** The narrowed operands of kept formulas. Links name them, to list their instances. */
  private final List<Kpi> keptParts = new ArrayList<>();

  private final Quantities quantities;
  private final SlotLayout layout;
  private final Set<String> retargeted;

  /** In a goal that came through the API for one of the file's KPIs, a plain number is seconds. */
  Kpis(
      Yaml kpis,
      ZoneId zone,
      SlotLayout layout,
      Events events,
      List<Metric> metrics,
      Set<String> retargeted,
      List<Kpi> standard) {
    this.standard = standard;
    this.layout = layout;
    this.zone = zone;
    this.retargeted = retargeted;
    instanceScope = layout.scope();
    quantities = new Quantities(metrics, events, instanceScope);
    stepScope = events.scopeOfAnyEvent().with(STEP);
    instanceFilters = new Filters(instanceScope, layout.values().keySet());
    stepFilters = new Filters(stepScope, stepScope.names());
    Collection<Yaml.Entry> entries = Identifiers.entries(kpis, "KPIs");
    List<String> names = entries.stream().map(entry -> Identifiers.read(entry.key())).toList();
    List<String> derived = new ArrayList<>();
    for (String name : names) {
      String function = function(kpis.get(name));
      if (function.equals("is") || function.equals("explore")) {
        derived.add(name);
      } else {
        measure(name, kpis.get(name), function);
      }
    }
    derive(kpis, names, derived);
    all = names.stream().map(this::named).toList();
  }

  Vocabulary vocabulary() {
    return new Vocabulary(
        instanceFilters.columns,
        Stream.of(byName.values(), standard, keptParts).flatMap(Collection::stream).toList(),
        zone,
        layout.diagrams());
  }

  DrillDown drillDown(Kpi kpi) {
    DrillDown known = drillDowns.get(kpi.name());
    if (known != null) {
      return known;
    }
    boolean defined = byName.containsKey(Exploration.ownerOf(kpi.name()));
    return defined ? new DrillDown(kpi.name(), null) : DrillDown.ofUndefined(kpi);
  }

  private static Step step(InstanceFrame frame) {
    return requireNonNull(frame.step);
  }

  private Kpi named(String name) {
    return requireNonNull(byName.get(name));
  }

  private static String function(Yaml kpi) {
    String function = null;
    for (Yaml.Entry entry : kpi.entries("a mapping with " + A_FUNCTION)) {
      String key = entry.key().text("a key");
      if (FUNCTIONS.contains(key) || PERCENTILE.matcher(key).matches()) {
        if (function != null) {
          throw entry.key().expected("no second function beside '" + function + "'");
        }
        function = key;
      } else if (!OPTIONS.contains(key)) {
        throw entry.key().expected("a function (" + A_FUNCTION + ") or " + Yaml.oneOf(OPTIONS));
      }
    }
    if (function == null) {
      throw kpi.error("Expected a function (" + A_FUNCTION + "), but found none");
    }
    return function;
  }

  private void measure(String name, Yaml kpi, String function) {
    Counted counted = function.equals("count") ? kpi.get("count").choice(Counted.class) : null;
    boolean steps = isOverSteps(kpi, counted);
    if (steps || counted == Counted.OPEN) {
      kpi.refuse(steps ? "over steps" : "beside 'count: open'", "at");
    }
    ModelScope scope = steps ? stepScope : instanceScope;
    String path = "kpis." + name + ".";
    Formula value =
        counted == null ? Formula.number(kpi.get(function), path + function, scope) : null;
    Formula where =
        kpi.has("where") ? Formula.condition(kpi.get("where"), path + "where", scope) : null;
    Predicate<InstanceFrame> filter =
        (steps ? stepFilters : instanceFilters).read(kpi.get("filter"), zone);
    Map<String, Name> by = dimensions(kpi.get("by"), scope);
    int percentile = percentile(function);
    Measure.Function combining =
        percentile > 0
            ? Measure.Function.PERCENTILE
            : Measure.Function.valueOf(
                counted == Counted.OPEN ? "OPEN" : function.toUpperCase(Locale.ROOT));
    Measure measure = new Measure(name, combining, percentile, List.copyOf(by.keySet()));
    Name at = steps ? COMPLETION : placement(kpi);
    placements.put(
        name,
        switch (kpi.has("at") ? kpi.get("at").text("a time").strip() : "started") {
          case "started" -> steps ? Placement.STEP : Placement.STARTED;
          case "ended" -> Placement.ENDED;
          default -> Placement.METRIC;
        });
    if (value != null && !steps) {
      drillDowns.put(
          name,
          DrillDown.of(
              measure, kpi.get(function).text("an expression"), instanceFilters.columns.keySet()));
    }
    (steps ? overSteps : overInstances)
        .add(
            new ShareRule(
                measure, at, filter, where, value, steps ? List.copyOf(by.values()) : List.of()));
    add(
        name,
        kpi,
        measure,
        value == null ? Quantity.COUNT : quantities.of(kpi.get(function), scope),
        value == null ? DurationKind.NONE : kindOf(kpi.get(function), scope),
        null);
  }

  private static DurationKind kindOf(Yaml expression, ModelScope scope) {
    String text = expression.text("an expression").strip();
    return scope.name(text) != null
        ? scope.durationKind(text)
        : new DurationKinds(scope::durationKind)
            .of(Syntax.expression(Formula.sourceOf(expression)));
  }

  private static int percentile(String function) {
    if (function.equals("median")) {
      return 50;
    }
    return PERCENTILE.matcher(function).matches() ? Integer.parseInt(function.substring(1)) : 0;
  }

  private static boolean isOverSteps(Yaml kpi, @Nullable Counted counted) {
    if (!kpi.has("over")) {
      return counted == Counted.STEPS;
    }
    boolean steps = kpi.get("over").choice(Over.class) == Over.STEPS;
    if (counted != null && steps != (counted == Counted.STEPS)) {
      throw kpi.get("count")
          .expected(steps ? "steps, as it is over steps" : "instances or open, as it is over them");
    }
    return steps;
  }

  private static Map<String, Name> dimensions(Yaml list, ModelScope scope) {
    Map<String, Name> dimensions = new LinkedHashMap<>();
    for (Yaml item : list.items()) {
      String text = item.text("a name").strip();
      Name name = scope.name(text);
      if (name == null) {
        throw item.expected("the name of a value (" + Identifiers.some(scope.names()) + ")");
      }
      if (dimensions.put(text.replaceFirst("^event\\.", ""), name) != null) {
        throw item.error("Expected each dimension once, but found " + item + " again");
      }
    }
    return dimensions;
  }

  private Name placement(Yaml kpi) {
    String what = "started, ended or a metric of type time";
    Name at = instanceScope.name(kpi.has("at") ? kpi.get("at").text(what).strip() : "started");
    if (at == null || at.type() != ValueType.TIME) {
      throw kpi.get("at").expected(what);
    }
    return at;
  }

  /** A derived KPI's formula runs on a frame that has one slot for each KPI. */
  private void derive(Yaml kpis, List<String> names, List<String> derived) {
    Map<String, Name> operands = new HashMap<>();
    for (String name : names) {
      int slot = operands.size();
      operands.put(name, Name.of(ValueType.DECIMAL, frame -> frame.slots[slot]));
    }
    Map<String, Set<String>> uses = new LinkedHashMap<>();
    for (String name : derived) {
      Yaml kpi = kpis.get(name);
      if (kpi.has("explore")) {
        kpi.refuse("beside 'explore'", "over", "filter", "where", "at", "by");
        Exploration view =
            explored(kpi, () -> Exploration.read(kpi.get("explore").text("a view's parameters")));
        explorations.put(name, view);
        uses.put(name, explored(kpi, () -> owners(view)));
        continue;
      }
      kpi.refuse("beside 'is'", "over", "filter", "where", "at");
      Formula formula = Formula.ratio(kpi.get("is"), scopeOf(operands, Set.of()));
      if (formula.uses().isEmpty()) {
        throw kpi.get("is").expected("an expression over other KPIs");
      }
      uses.put(name, formula.uses());
    }
    for (String name : Dependencies.order(uses, kpis)) {
      Exploration view = explorations.get(name);
      if (view == null) {
        derive(name, kpis.get(name), scopeOf(operands, requireNonNull(uses.get(name))), names);
      } else {
        keep(name, kpis.get(name), view);
      }
    }
  }

  /** The KPIs as names. How long a day beside one is, is known only once that one is read. */
  private ModelScope scopeOf(Map<String, Name> operands, Set<String> read) {
    Map<Name, DurationKind> kinds = new HashMap<>();
    read.forEach(name -> kinds.put(operands.get(name), kindByName.get(name)));
    return ModelScope.EMPTY
        .with(operands)
        .with(new WorkingValues(instanceScope.working().calendar(), kinds, Set.of()));
  }

  private static Set<String> owners(Exploration view) {
    return view.kpisNamed().stream().map(Exploration::ownerOf).collect(toSet());
  }

  private static <T> T explored(Yaml kpi, Supplier<T> reading) {
    try {
      return reading.get();
    } catch (Mismatch e) {
      throw kpi.get("explore").error(e.reason());
    }
  }

  /** A view of Explore has no shares of its own, so no instance has to be computed for it. */
  private void keep(String name, Yaml kpi, Exploration view) {
    Vocabulary vocabulary = vocabulary();
    Kpi narrowed = explored(kpi, () -> view.asKpi(vocabulary, name));
    Kpi whole = view.measured(vocabulary);
    // Each of its measures has the whole filter, with all the KPIs that the filter names.
    long inFilter =
        view.filterAt(vocabulary, Instant.EPOCH).parts().stream()
            .mapToLong(
                part ->
                    part.criterion() instanceof Criterion.Behind behind ? size(behind.kpi()) : 0)
            .sum();
    setSize(name, kpi.get("explore"), size(whole) + whole.measures().size() * inFilter);
    narrowed.withParts().skip(1).distinct().forEach(keptParts::add);
    drillDowns.put(name, drillDown(whole).narrowed(whole.name(), name));
    Quantity quantity =
        quantityByName.getOrDefault(
            whole.name(), whole.isDuration() ? Quantity.SECONDS : counts(whole));
    DurationKind kind =
        whole.basis().working()
            ? DurationKind.WORKING
            : whole.isDuration() ? DurationKind.CLOCK : DurationKind.NONE;
    add(name, kpi, narrowed.definition(), quantity, kind, narrowed);
  }

  private static Quantity counts(Kpi kpi) {
    return kpi.definition() instanceof Measure only && only.function() == Measure.Function.COUNT
        ? Quantity.COUNT
        : Quantity.OTHER;
  }

  private void derive(String name, Yaml kpi, ModelScope scope, List<String> names) {
    Formula formula = Formula.ratio(kpi.get("is"), scope);
    List<Kpi> operands = formula.uses().stream().map(this::named).toList();
    setSize(name, kpi.get("is"), 1 + operands.stream().mapToLong(this::size).sum());
    List<String> shared = new ArrayList<>(operands.get(0).definition().dimensions());
    operands.forEach(operand -> shared.retainAll(operand.definition().dimensions()));
    for (Yaml item : kpi.get("by").items()) {
      if (!shared.contains(item.text("a name"))) {
        throw item.expected("a dimension that all its KPIs have");
      }
    }
    int[] slots = formula.uses().stream().mapToInt(names::indexOf).toArray();
    Expr tree = Syntax.expression(Formula.sourceOf(kpi.get("is")));
    Set<String> above = DrillDown.aboveTheLine(tree, formula.uses());
    if (above.size() == 1) {
      String only = above.iterator().next();
      drillDowns.put(name, drillDowns.getOrDefault(only, new DrillDown(only, null)));
    }
    Kpi.Derived definition =
        new Kpi.Derived(
            operands,
            List.copyOf(shared),
            Linearity.of(tree, formula.uses()) == Linearity.LINEAR,
            values -> compute(formula, slots, names.size(), values));
    add(
        name,
        kpi,
        definition,
        Quantity.of(tree, each -> quantityByName.getOrDefault(each, Quantity.OTHER)),
        kindOf(kpi.get("is"), scope),
        null);
  }

  /** How many KPIs are read for one. A part counts as the whole that it belongs to. */
  private long size(Kpi kpi) {
    return sizes.getOrDefault(Exploration.ownerOf(kpi.name()), 1L);
  }

  private void setSize(String name, Yaml definition, long size) {
    if (size - 1 > MAX_OPERANDS) {
      throw definition.error(
          "Expected a KPI built on at most " + MAX_OPERANDS + " others, but found more");
    }
    sizes.put(name, size);
  }

  private static @Nullable BigDecimal compute(
      Formula formula, int[] slots, int size, List<@Nullable BigDecimal> values) {
    InstanceFrame frame = new InstanceFrame("", new Object[size]);
    for (int index = 0; index < slots.length; index++) {
      frame.slots[slots[index]] = values.get(index);
    }
    try {
      return (BigDecimal) formula.value(frame);
    } catch (RuleFailure e) {
      // A KPI such as a ratio over zero is just absent: there is no instance to park.
      return null;
    }
  }

  /** A KPI that narrows another has that one's unit and period, unless it names its own. */
  private void add(
      String name,
      Yaml kpi,
      Kpi.Definition definition,
      Quantity quantity,
      DurationKind kind,
      @Nullable Kpi like) {
    kindByName.put(name, kind);
    String usualUnit = like == null ? null : like.unit();
    Period period = KpiPeriods.read(kpi, like == null ? Period.ALL : like.period(), zone);
    Scale scale =
        scale(kpi.has("unit") ? kpi.get("unit").text("a unit") : usualUnit, quantity, kind);
    DurationUnit plain = retargeted.contains(name) ? null : scale.timeUnit();
    Quantity asOperand = quantity.isSeconds() && scale.unit() != null ? Quantity.OTHER : quantity;
    quantityByName.put(name, scale.isDuration() ? Quantity.SECONDS : asOperand);
    byName.put(
        name,
        new Kpi(
            name,
            kpi.has("title") ? kpi.get("title").text("a title") : name,
            definition,
            period,
            scale.unit(),
            scale.isDuration(),
            scale.basis(),
            Goals.read(kpi, scale, plain == null ? DurationUnit.SECOND : plain, period, zone)));
  }

  /** A value in seconds is shown as a duration, and drops any unit that is not one of time. */
  private Scale scale(@Nullable String unit, Quantity quantity, DurationKind kind) {
    DurationUnit time = DurationUnit.named(unit);
    boolean seconds = time == DurationUnit.SECOND || quantity.equals(Quantity.SECONDS);
    TimeBasis basis =
        instanceScope
            .working()
            .basis()
            .withWorking(kind == DurationKind.WORKING && (seconds || time != null));
    if (time != null && time != DurationUnit.SECOND && quantity.isSeconds()) {
      return new Scale(true, time.plural(), basis);
    }
    return new Scale(seconds, seconds ? null : unit, basis);
  }
}
